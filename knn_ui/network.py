"""The addresses at which other people can open this server."""

from ipaddress import ip_address

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vethernet", "utun", "tun")


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_addresses() -> list[str]:
    """The likeliest first. The adapters are asked, as a classroom's network may have no route."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL)
        addresses = (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        found += [(is_virtual, a.is_link_local, str(a)) for a in addresses if not a.is_loopback]
    return [address for *_, address in sorted(found)]


def addresses_for_others(host: str, port: int) -> list[str]:
    """Of a server that listens on `host`. Empty if it is open to this machine alone."""
    if is_local(host):
        return []
    hosts = own_addresses() if host in EVERYWHERE else [host]
    return [url_of(own, port) for own in hosts]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
