"""What the Compare and Bytes panels make of their figures."""

import pytest

from engine.api.xray.scores import ClientScore
from ui.xray.panels.compare import clearly_better
from ui.xray.panels.traffic import UDP_AND_IP, traffic

WHOLE = ClientScore(1000, 1560, 50, 100, 150, 100, got=40, missed=0)


def test_a_client_that_got_nothing_wins_nothing():
    assert not clearly_better(ClientScore(200, 760, 0, 50, 50, 0, got=0, missed=0), WHOLE)


def test_bytes_that_were_saved_by_missing_entities_are_no_win():
    half = WHOLE._replace(bytes_per_second=500, got=20, missed=20)
    assert not clearly_better(half, WHOLE)
    assert clearly_better(WHOLE, half) == {"missed"}
    assert clearly_better(half._replace(got=39, missed=1), WHOLE) == {"bytes_per_second"}


def test_a_client_that_is_still_waiting_has_not_missed_fewer():
    waiting, settled = WHOLE._replace(got=20), WHOLE._replace(got=35, missed=5)
    assert not clearly_better(waiting, settled)


@pytest.mark.slow
def test_the_bytes_panel_adds_28_bytes_for_each_packet_that_was_delivered(room):
    rig = room(before="xray 1; snaps 20; net_ping 100").step(100)
    probe = rig.engine.frontend.xray.probe
    assert [each[UDP_AND_IP] for each in traffic(probe, 1)[-4:]] == [(5 + 5) * 28] * 4
    rig.run("net_loss 100; wait 40")
    slices = traffic(probe, 1)
    assert slices[-1] == {UDP_AND_IP: 0}
    assert all(bool(each[UDP_AND_IP]) == (len(each) > 1) for each in slices)
