import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaigns.site.environment import require_writable

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
require_writable(settings.DATA_FOLDER)
application = get_wsgi_application()
