"""The ping and the loss that each end works out from sequence numbers and acks."""

import pytest

from engine.common.taps import Datagram


def figures(rig):
    net = rig.report()["seats"][0]["net"]
    return net["ping_ms"], net["loss_down"], net["loss_up"]


def true_loss(sent, to_server, since):
    fates = [it.lost for it in sent if it.to_server == to_server and it.sent >= since]
    return 100 * sum(fates) / len(fates)


@pytest.mark.parametrize("ping", [0, 20, 140, 150, 160])
def test_the_ping_leaves_out_the_wait_for_a_step(room, ping):
    assert figures(room(before=f"net_ping {ping}").step(60)) == (ping, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        "net_loss 20",
        "net_loss 20; snaps 20",
        "net_loss 20; net_faults down",
        "net_loss 20; net_faults up",
        "net_loss 15; net_burst 5",
        "net_loss 20; net_jitter 50",
    ],
)
def test_each_way_has_its_own_loss_and_a_late_packet_is_not_a_lost_one(room, faults):
    rig, sent = room(before=f"net_ping 150; {faults}"), []
    rig.session.taps.listeners.append(lambda tap: isinstance(tap, Datagram) and sent.append(tap))
    ping, down, up = figures(rig.step(15 * 60))
    since = rig.session.clock.seconds - 10.1
    assert ping == pytest.approx(150, rel=0.05)
    assert down == pytest.approx(true_loss(sent, False, since), rel=0.06)
    assert up == pytest.approx(true_loss(sent, True, since), rel=0.06)


@pytest.mark.slow
def test_a_blackout_counts_in_full_and_is_forgotten_after_ten_seconds(room):
    rig = room().step(600).run("net_loss 100").step(179).run("net_loss 0").step(60)
    assert figures(rig) == pytest.approx((0, 30, 30), abs=0.5)
    assert figures(rig.step(560)) == (0, 0, 0)


@pytest.mark.slow
def test_a_link_that_has_brought_nothing_for_ten_seconds_has_lost_everything(room):
    assert figures(room().run("net_loss 100").step(610))[1:] == (100, 100)
