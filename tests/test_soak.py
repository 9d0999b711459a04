import pytest

from engine.net.snapshot import RecordKind
from engine.server.input_buffer import InputBuffer
from engine.server.snapshot_writer import SnapshotWriter
from tests.soak import Soak

pytestmark = pytest.mark.slow


def test_a_short_soak(rig):
    soak = Soak(rig, seed=1, map_seconds=9)
    soak.play(63)
    catalogue = rig.session.modules.game.registry.catalogue
    assert soak.played == {*map(int, catalogue.gametypes), *catalogue.mutators}
    assert soak.convergences >= 10 and soak.delay_checks


def test_the_checks_fail_if_lost_removals_are_not_repaired(rig, monkeypatch):
    repair = SnapshotWriter.lost

    def forgetful(viewer, receipt, tick):
        said = receipt.entities.items()
        receipt.entities = {each: kind for each, kind in said if kind is RecordKind.UPDATE}
        return repair(viewer, receipt, tick)

    monkeypatch.setattr(SnapshotWriter, "lost", forgetful)
    with pytest.raises(AssertionError, match="has not converged"):
        Soak(rig, seed=1, map_seconds=10).play(60)


def test_the_checks_fail_if_the_input_buffer_is_not_drained(rig, monkeypatch):
    monkeypatch.setattr(InputBuffer, "_drain_one", lambda buffer, due: [due])
    monkeypatch.setattr(InputBuffer, "_drop_stale", lambda buffer: None)
    soak = Soak(rig, seed=1)
    soak.play(4)
    with pytest.raises(AssertionError, match="commands waiting"):
        soak.check_delay()
