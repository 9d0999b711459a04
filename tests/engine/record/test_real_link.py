"""Through a relay that delays and loses packets, each end's figures are the relay's own."""

import csv
import statistics

import pytest

from engine.api.xray.history import MarkKind
from engine.common.taps import FIRST_GUEST

pytestmark = pytest.mark.slow

GUEST = FIRST_GUEST + 1


@pytest.fixture
def net(lan):
    net = lan(dedicated=False)
    net.through_relay()
    net.guest = net.join()
    net.ends = {"guest": (net.guest, 1), "host": (net.server, GUEST)}
    return net


def table(net, end, name="packets.csv"):
    """The rows of the link that crosses the relay, by direction."""
    rig, seat = net.ends[end]
    net.run(rig, f"export {name}")
    with rig.shell.files.create(name).open(encoding="utf-8-sig", newline="") as file:
        rows = [each for each in csv.DictReader(file) if each["seat"] == str(seat)]
    return {way: [it for it in rows if it["direction"] == way] for way in ("down", "up")}


def history(rig):
    return rig.run("xray 1").engine.frontend.xray.probe.past


def sequences(rows, fate):
    return [int(each["sequence"]) for each in rows if each["fate"] == fate]


def sequence_of(data):
    return int.from_bytes(data[16:18], "little")


def test_both_ends_report_the_relays_ping_loss_and_rate(net):
    net.relay.impair(ping=200, loss=20)
    net.relay.up_wire.loss = 0.1
    now = net.step(12 * 60).server.session.clock.seconds
    down = net.relay.down_wire.count(now - 10.15, now - 0.15)
    up = net.relay.up_wire.count(now - 10.15, now - 0.15)
    wanted = {
        "ping_ms": (down[0] + up[0]) * 1000,
        "loss_down": down[1] * 100,
        "loss_up": up[1] * 100,
        "bytes_per_second": down[2],
    }
    at_guest, (at_host,) = (
        net.guest.report()["seats"][0]["net"],
        net.server.report()["server"]["guests"],
    )
    for figures in (at_guest, at_host):
        assert {key: figures[key] for key in wanted} == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize("end", ["guest", "host"])
def test_the_csv_has_each_packets_true_fate_and_says_what_is_not_known(net, end):
    dropped = {"down": [], "up": []}

    def lose_some(way):
        def carry(data):
            lost = sequence_of(data) % 7 in (1, 2)
            dropped[way] += [sequence_of(data)] * lost
            return [data] * (not lost)

        return carry

    net.relay.impair(ping=200)
    net.step(30)
    net.relay.down, net.relay.up = lose_some("down"), lose_some("up")
    net.step(180).relay.down = net.relay.up = lambda data: [data]
    rows = table(net.step(30), end)
    incoming, outgoing = ("down", "up") if end == "guest" else ("up", "down")
    for way in rows:
        assert sorted(sequences(rows[way], "lost")) == dropped[way]
        delivered = [each for each in rows[way][-50:] if each["fate"] == "delivered"]
        assert {(it["delay_ms"], it["delay_is"]) for it in delivered} == {("100.0", "estimated")}
    lost = {way: [it for it in rows[way] if it["fate"] == "lost"] for way in rows}
    assert {(it["bytes"], it["contents"]) for it in lost[incoming]} == {("", "unknown")}
    assert all(int(each["bytes"]) > 20 for each in lost[outgoing])
    assert len(sequences(rows[outgoing], "in_flight")) >= 200 // 50  # a round trip's


@pytest.mark.parametrize("end", ["guest", "host"])
def test_a_late_packet_is_overtaken_and_not_lost_and_a_second_copy_is_a_duplicate(net, end):
    held = {}

    def hold_one(way):
        return lambda data: [data] * (held.setdefault(way, data) is not data)

    net.relay.down, net.relay.up = hold_one("down"), hold_one("up")
    net.step(15)
    marks = history(net.ends[end][0]).marks
    assert sum(each.kind is MarkKind.LOSS for each in marks) == 2
    for way, data in [*held.items()] * 2:
        getattr(net.relay, f"send_{way}")(data)
    rows = table(net.step(15), end)
    assert not any(each.kind is MarkKind.LOSS for each in marks)
    for way in rows:
        assert not sequences(rows[way], "lost")
    came = rows["down" if end == "guest" else "up"]
    late = str(sequence_of(held["down" if end == "guest" else "up"]))
    oddities = [(it["overtaken"], it["duplicate"]) for it in came if it["sequence"] == late]
    assert oddities == [("1", "0"), ("0", "1")]


def test_simulated_faults_at_this_end_add_to_the_real_ones(net):
    net.relay.impair(ping=100)
    net.run(net.guest, "net_ping 200; net_loss 30; net_faults down; wait 700")
    rows = table(net, "guest")
    for way in rows:
        delays = [float(each["delay_ms"]) for each in rows[way][-100:] if each["delay_ms"]]
        assert statistics.mean(delays) == pytest.approx(150, abs=1)
    assert all(each["bytes"] for each in rows["down"])  # these were lost after they had come
    assert len(sequences(rows["down"], "lost")) / len(rows["down"]) == pytest.approx(0.3, abs=0.06)
    assert net.guest.report()["seats"][0]["net"]["ping_ms"] == pytest.approx(300, abs=1)


@pytest.mark.parametrize("end", ["guest", "host"])
def test_a_capture_keeps_the_estimates_the_gaps_and_the_readings(net, end):
    net.relay.impair(ping=150, loss=20)
    rig, _ = net.step(240).ends[end]
    links = rig.run("xray 1").engine.frontend.xray.probe.links()
    for command in (("export", "live.csv"), ("capture", "kept")):  # both of the same moment
        rig.engine.frontend.ui.host.run(*command)
    rig.run().run("playcapture kept; xray_seek -0; export kept.csv")
    live, kept = (
        rig.shell.files.create(it).read_text("utf-8-sig") for it in ("live.csv", "kept.csv")
    )
    assert "unknown" in live
    assert kept == live
    assert rig.engine.frontend.xray.probe.links() == links


@pytest.mark.parametrize("end", ["guest", "host"])
def test_a_file_does_not_change_with_the_acks_that_come_while_it_is_written(net, end):
    net.relay.impair(ping=300, loss=20)
    rig = net.run(net.ends[end][0], "+attack; wait 240")
    run, jobs = rig.engine.frontend.ui.host.run, rig.engine.frontend.jobs
    run("export", "at_once.csv")
    run("export", "at_once.pcap")
    jobs.close()  # which writes them now
    run("export", "slowly.csv")
    run("export", "slowly.pcap")
    run("capture", "slowly")
    net.until(lambda: not jobs.running)
    rig.run("playcapture slowly; xray_seek -0; export captured.csv")
    written = {path.name: path.read_bytes() for path in rig.home.glob("*.*")}
    assert written["slowly.csv"] == written["at_once.csv"]
    assert written["slowly.pcap"] == written["at_once.pcap"]
    assert written["captured.csv"] == written["at_once.csv"]


def test_a_guest_who_skips_sequence_numbers_cannot_fill_the_hosts_memory(net):
    for _ in range(20):
        net.guest.seat().connection.channel.sent += 30_000
        net.step(3)
    assert len(history(net.server).packets[GUEST]) < 1000


def test_the_next_guest_in_a_slot_is_not_taken_for_the_last(net):
    net.step(120).run(net.guest, "disconnect; wait 5")
    net.join()
    rows = table(net.step(30), "host")
    assert sequences(rows["up"], "delivered").count(2) == 2
    assert not any(each["duplicate"] == "1" or each["fate"] == "lost" for each in rows["up"])


def test_a_player_who_runs_turns_and_fires_fits_a_real_link_of_1100_bytes_a_second(lan):
    net = lan("g_gametype 0; bot_minplayers 8")
    net.through_relay()
    guest = net.run(net.join(), "god; +attack; +forward")
    net.relay.impair(ping=150, width=1100)
    for step in range(22 * 60):
        guest.session.seats.inputs[1].aim = step * 2 % 360
        net.step()
    now = net.server.session.clock.seconds
    for wire in (net.relay.down_wire, net.relay.up_wire):
        delay, loss, rate = wire.count(now - 12, now - 1)
        assert loss < 0.03
        assert delay - wire.delay < 0.15
        assert rate > 1100 / 2
