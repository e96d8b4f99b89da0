"""Network addresses, as limits count them."""

import ipaddress


def household(address: str) -> str:
    """One subscriber has one IPv4 address, but a whole /64 of IPv6 ones."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    if parsed.ipv4_mapped or parsed.is_loopback:
        return str(parsed.ipv4_mapped or parsed)
    return str(ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def is_this_machine(address: str) -> bool:
    return address in ("127.0.0.1", "::1")
