"""This machine's addresses on the local network, read from the system without sending anything."""

import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address

# Containers, virtual machines and VPNs: a phone on the Wi-Fi cannot reach these.
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
    "wg",
)


def lan_addresses() -> list[str]:
    return likeliest_first(_interfaces())


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (interface, address) pairs, the addresses that a phone might reach."""
    ranked = sorted(
        (
            name.startswith(_VIRTUAL),
            not address.startswith("192.168."),
            address.endswith(".1"),
            address,
        )
        for name, address in interfaces
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    )
    return [address for *_, address in ranked]


def _interfaces() -> Iterator[tuple[str, str]]:
    if sys.platform == "win32":
        # Windows answers for its own name from its list of adapters.
        with suppress(OSError):
            for address in socket.gethostbyname_ex(socket.gethostname())[2]:
                yield "", address
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # The interface has no address.
                    reply = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()))
                    yield name, socket.inet_ntoa(reply[20:24])
