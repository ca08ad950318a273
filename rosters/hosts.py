"""What a host name or an address says about who can reach it. Nothing here uses the network."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from socket import inet_aton
from urllib.parse import urlsplit

# Endings that home routers use and that nobody can register.
_PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
_AUTHORITY = re.compile(r"([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:.]+\])(:[0-9]+)?")


def origin_of(address: str) -> str:
    """``Club.example:8000/`` as ``http://club.example:8000``; ValueError if it is anything more."""
    parts = urlsplit(address if "://" in address else f"http://{address}")
    authority = parts.netloc.lower()
    if (
        parts.scheme not in ("http", "https")
        or not _AUTHORITY.fullmatch(authority)
        or parts.port == 0
        or any((parts.path.strip("/"), parts.query, parts.fragment))
    ):
        raise ValueError(address)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{authority.removesuffix(usual_port)}"


def host_of(address: str) -> str:
    """The host in a URL or in a Host header, without port or brackets."""
    try:
        name = urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return ""
    return (name or "").rstrip(".")


def is_loopback(host: str) -> bool:
    """Whether the host means "this machine" to whoever uses it."""
    if address := _numeric(host):
        return address.is_loopback or address.is_unspecified
    return host in ("localhost", "localhost.localdomain") or host.endswith(".localhost")


def is_unregistrable(host: str) -> bool:
    """Whether no stranger's web site could go by this name."""
    return bool(_numeric(host)) or "." not in host or host.endswith(_PRIVATE_ENDINGS)


def _numeric(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # Browsers accept short forms such as 127.1, as inet_aton does.
        address = ip_address(host if ":" in host else inet_aton(host))
    except (OSError, ValueError):
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
