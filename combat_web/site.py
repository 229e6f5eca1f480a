"""The addresses at which the server may be reached."""

from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg")


class Site(Struct, frozen=True):
    """`lan` holds this machine's addresses on local networks, and `public` is a proxy's origin."""

    port: int
    lan: tuple[str, ...] = ()
    public: str = ""

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK[0]}:{self.port}"

    @property
    def url(self) -> str:
        """The address to give to the players."""
        return self.public or (f"http://{self.lan[0]}:{self.port}" if self.lan else self.local_url)

    @property
    def is_shared(self) -> bool:
        """Whether any other device can reach it."""
        return bool(self.public or self.lan)

    def has_host(self, host: str) -> bool:
        """Whether a Host header names this server. Any other name may be an attacker's."""
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        known = (*LOOPBACK, *self.lan, urlsplit(self.public).hostname)
        return name is not None and name in known

    def has_origin(self, origin: str, host: str) -> bool:
        """Whether a request to this Host comes from one of our own pages."""
        return origin.lower() in (f"http://{host.lower()}", self.public or None)


def lan_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> tuple[str, ...]:
    """This machine's IPv4 addresses, read from its interfaces, with the likeliest Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(each.ip))
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (is_virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
        for is_virtual, address in found
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    )
    return tuple(dict.fromkeys(rank[-1] for rank in ranked))
