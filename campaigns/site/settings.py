"""Settings. The defaults suit one computer at a club; the environment changes the rest."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

from campaigns.site.environment import (
    data_folder,
    postgresql,
    secret_key,
    sign_up_is_open,
    site_url,
    trusted_proxies,
)
from campaigns.site.static_files import fingerprint

_SITE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ in this package; a checkout has them at its top.
_ASSETS = _SITE if (_SITE / "templates").is_dir() else _SITE.parent.parent

DATA_FOLDER = data_folder()
SECRET_KEY = secret_key(DATA_FOLDER)
DEBUG = os.environ.get("HONOUR_ROLL_DEBUG") == "1"

SITE_URL = site_url()
# A club's computer changes address from one evening to the next, so there is no fixed list:
# the known_hosts middleware checks the host instead.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
OPEN_SIGN_UP = sign_up_is_open()
TRUSTED_PROXIES = trusted_proxies()

_HTTPS = SITE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _HTTPS
SECURE_SSL_REDIRECT = _HTTPS
SECURE_SSL_HOST = SITE_URL.removeprefix("https://") if _HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _HTTPS
# Joining the browsers' HSTS preload list takes months to undo: only a domain's owner can decide.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
# Being taken for HTTPS grants a request nothing, so the header needs no trusted sender.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

INSTALLED_APPS = [
    "campaigns.site",
    "campaigns.battles",
    "campaigns",
    "rosters",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaigns.site.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaigns.site.middleware.content_security_policy",
    "campaigns.site.middleware.StorableText",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "campaigns.site.middleware.own_time_zone",
    "campaigns.site.middleware.known_hosts",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.site.middleware.whole_page_sign_in",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "campaigns.site.middleware.StorableIds",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.site.middleware.explain_wrong_method",
    "campaigns.battles.middleware.RepairBattles",
    "axes.middleware.AxesMiddleware",
]

# A result has 18 tallies for each alien, of which a mission and its library can each hold 100.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

ROOT_URLCONF = "campaigns.site.urls"
WSGI_APPLICATION = "campaigns.site.wsgi.application"

CSRF_FAILURE_VIEW = "rosters.groups.double_taps.expired_form"
LOGIN_URL = "/sign-in/"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
# Groups meet weekly or monthly, and a forgotten password needs the site's owner.
SESSION_COOKIE_AGE = 180 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
# Username and address together: one player's typing must not lock out the club.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "rosters.addresses.client_address"
AXES_LOCKOUT_CALLABLE = "rosters.groups.throttle.locked_out"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "rules.templatetags.ui",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.site.forms.Renderer"

DATABASES: dict[str, Any] = {
    "default": (
        postgresql()
        or {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "honour-roll.sqlite3",
            "CONN_MAX_AGE": None,
            # A deferred transaction that goes on to write fails at once when another is writing.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": (
                    # On macOS, only fullfsync takes a write past the drive's own cache.
                    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
                ),
            },
        }
    )
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
# makemessages puts here the messages of templates/, which is in no app.
LOCALE_PATHS = [_SITE / "locale"]
TIME_ZONE = "UTC"

STATICFILES_DIRS = [_ASSETS / "static"]
# The folder is fingerprinted, not each file, so that scripts import each other by their own names.
STATIC_URL = f"/static/{fingerprint(_ASSETS / 'static')}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
# Serve the files from where they are, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "dated": {
            "class": "campaigns.site.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"overload": {"()": "campaigns.site.logs.OverloadFilter"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "dated"},
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "formatter": "dated",
            "filename": DATA_FOLDER / "errors.log",
            "encoding": "utf-8",
            "maxBytes": 1_000_000,
            "backupCount": 1,
            "delay": True,
        },
    },
    "root": {"handlers": ["terminal", "file"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress": {"level": "WARNING", "filters": ["overload"]},
        "waitress.queue": {"filters": ["overload"]},
    },
}
