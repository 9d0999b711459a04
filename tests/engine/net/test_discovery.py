"""The search for servers. Its broadcasts are caught before they reach a socket."""

import errno
import socket

import ifaddr
import pytest

from engine.api import encode_info
from engine.net.udp import UdpSocket
from tests.lan import LOOPBACK, OUT_OF_BAND
from ui.menus.join import JoinMenu

HOME, OFFICE = "192.0.2.255", "198.51.100.127"


@pytest.fixture
def machine(monkeypatch):
    """A machine with two adapters, whose sockets only note what they are given."""

    class Machine:
        def __init__(self):
            self.addresses = [("127.0.0.1", 8), ("192.0.2.9", 24), ("198.51.100.70", 26)]
            self.asked, self.answers, self.unreachable = [], [], set()

        def adapters(self):
            ips = [ifaddr.IP(ip, prefix, "") for ip, prefix in self.addresses]
            return [ifaddr.Adapter("", "", [*ips, ifaddr.IP(("::1", 0, 0), 128, "")])]

        def send(self, data, address):
            if address[0] in self.unreachable:
                raise OSError(errno.ENETUNREACH, "Network is unreachable")
            self.asked.append(address)
            self.challenge = data.split()[1].decode()

        def answer(self, host, name="infoResponse", **keys):
            info = encode_info({"gamename": "glassarena", "challenge": self.challenge, **keys})
            self.answers.append(((host, 27960), OUT_OF_BAND + f"{name}\n{info}".encode()))

    made = Machine()
    monkeypatch.setattr(ifaddr, "get_adapters", made.adapters)
    monkeypatch.setattr(socket.socket, "sendto", made.send)
    monkeypatch.setattr(UdpSocket, "receive", lambda _: made.answers)
    return made


def test_a_server_is_listed(lan, rig):
    net = lan("sv_hostname Den")
    net.clients.append(rig)
    net.run(rig, f"{LOOPBACK}; net_discover 127.0.0.1:{net.address[1]}; localservers; wait 5")
    (found,) = rig.session.queries.servers.values()
    assert (found.hostname, found.map, found.capacity) == ("Den", "room", 16)


def test_every_adapters_network_is_asked(machine, rig):
    rig.run("localservers")
    assert machine.asked == [(host, 27960 + n) for host in (HOME, OFFICE) for n in range(4)]
    assert not rig.err


def test_a_machine_on_no_network_asks_itself(machine, rig):
    del machine.addresses[1:]
    rig.run("localservers")
    assert {host for host, _ in machine.asked} == {"127.0.0.1"}


def test_a_server_on_this_machine_is_listed_once(machine, rig):
    rig.run("localservers")
    for host in ("192.0.2.9", "198.51.100.70", "192.0.2.10", "198.51.100.71"):
        machine.answer(host)
    found = [host for host, _ in rig.step().session.queries.servers]
    assert found == ["192.0.2.9", "192.0.2.10", "198.51.100.71"]


def test_a_failed_send_is_reported_and_the_other_networks_are_still_asked(machine, rig):
    machine.unreachable = {HOME}
    rig.run("localservers")
    assert rig.err == f"cannot ask {HOME}: Network is unreachable\n"
    assert {host for host, _ in machine.asked} == {OFFICE}


def test_the_join_menu_says_when_nobody_could_be_asked(machine, rig):
    machine.unreachable = {HOME, OFFICE}
    interface = rig.engine.frontend.ui
    interface.push(menu := JoinMenu(interface, 1))
    assert menu.subtitle() == "Could not search"
    assert "Network is unreachable" in menu.rows()[1].help
    assert not rig.session.online
    machine.unreachable = set()
    menu._search()
    assert menu.subtitle() == "Searching…"


def test_only_an_answer_to_this_search_is_listed_with_its_players_and_ping(machine, rig):
    rig.run("localservers").step(5)
    machine.answer("192.0.2.1", name="statusResponse")
    machine.answer("192.0.2.2", gamename="baseq3")
    machine.answer("192.0.2.3", challenge="older")
    machine.answer("192.0.2.4", clients="3")
    (found,) = rig.step().session.queries.servers.values()
    assert (found.address, found.players) == ("192.0.2.4:27960", 3)
    assert 100 <= found.ping <= 117
