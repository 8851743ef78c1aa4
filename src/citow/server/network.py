"""This machine's addresses, and listening on one."""

import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

# By the names that Linux, macOS and Windows give them. A laptop's en0 is its Wi-Fi.
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|virtual|vmware|vpn|tunnel|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def is_public(self) -> bool:
        return IPv4Address(self.ip).is_global


def addresses() -> list[Address]:
    """Those that another device might reach, the likeliest first. No packet is sent."""
    found = {
        each.ip: Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_connected(IPv4Address(each.ip))
    }
    return sorted(found.values(), key=_unlikeliness)


def _is_connected(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    return (
        bool(_VIRTUAL.search(address.adapter)),
        address.is_public,
        not _WIRELESS.search(address.adapter),
        not address.ip.startswith("192.168."),
    )


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError if the address is taken or unknown."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Accepted connections inherit this. Without it, small answers can wait 40 ms to be sent.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
