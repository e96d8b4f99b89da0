from ifaddr import IP, Adapter

from tabletop.hosting import network


def test_the_home_network_is_the_address_to_share(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vpn": "10.8.0.2", "wifi": "192.168.1.5"}
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    assert network.urls("0.0.0.0", 80) == [
        f"http://{host}:80" for host in ["192.168.1.5", "10.8.0.2", "127.0.0.1"]
    ]
    assert network.urls("::1", 80) == ["http://[::1]:80"]
