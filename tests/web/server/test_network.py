import errno
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest

from alehouse import InputError
from alehouse.cli import main
from alehouse.web.server import network

LINUX = {"wlan0": "192.168.1.7", "eth0": "10.0.0.5", "docker0": "172.17.0.1"}
MAC = {"en0": "10.0.1.23", "bridge100": "192.168.64.1", "utun4": "10.8.0.1"}
MAC_WITH_PARALLELS = {"en0": "172.20.10.2", "vnic0": "10.211.55.2"}
WINDOWS = {
    "Intel(R) Wi-Fi 6 AX201 160MHz": "172.20.10.2",
    "WireGuard Tunnel": "10.2.0.2",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "172.19.80.1",
}
UNHEARD_OF = {"en0": "10.0.1.23", "hyper0": "192.168.5.1"}


@pytest.mark.parametrize("ranked", [LINUX, MAC, MAC_WITH_PARALLELS, WINDOWS, UNHEARD_OF])
def test_the_home_network_comes_first_and_loopback_never(ranked, monkeypatch):
    addresses = {"lo": "127.0.0.1", "eth1": "169.254.0.9", **ranked}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in reversed(addresses.items())
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.local_addresses() == list(ranked.values())


def test_a_port_in_use_gets_the_next_or_a_clear_message(monkeypatch, tmp_path, capsys):
    with socket.create_server((network.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(network, "USUAL_PORT", port)
        with closing(network.listen(network.LOOPBACK, None)) as listener:
            assert listener.getsockname()[1] > port
        with pytest.raises(SystemExit, match="1"):
            main(["serve", "--port", str(port), "--data", str(tmp_path)])
    assert f"port {port} is in use" in capsys.readouterr().err


def refuse(monkeypatch, ports, number, words):
    """Has binding fail at some ports, in the words that Windows uses."""
    bind = socket.create_server

    def create_server(address, **options):
        if address[1] in ports:
            raise OSError(number, words)
        return bind((address[0], 0), **options)

    monkeypatch.setattr(socket, "create_server", create_server)


def test_the_search_for_a_port_goes_past_those_that_are_reserved(monkeypatch):
    refuse(monkeypatch, range(8400, 8900), errno.EACCES, "An attempt was made to access a socket")
    with closing(network.listen(network.LOOPBACK, None)) as listener:
        assert listener.getsockname()[0] == network.LOOPBACK
    with pytest.raises(InputError, match="port 8420 is reserved"):
        network.listen(network.LOOPBACK, 8420)


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.EADDRINUSE, "no port from 8420 to 10419 is free"),
        (errno.EADDRNOTAVAIL, "not an address of this machine"),
        (10050, "port 8420: A socket operation encountered a dead network"),
    ],
)
def test_a_failure_to_listen_names_its_cause(number, cause, monkeypatch):
    refuse(monkeypatch, range(2**16), number, "A socket operation encountered a dead network")
    with pytest.raises(InputError, match=cause):
        network.listen(network.LOOPBACK, None)
