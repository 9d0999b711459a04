import pytest

from tests.arenas import write_map


@pytest.fixture
def server(new_rig, tmp_path):
    """Starts a server with no seats and no limits. `map room` is a room with these things in it."""

    def start(script, *things, seed=1, **shape):
        write_map(tmp_path, *things, **shape)
        rig = new_rig(dedicated=True, seed=seed).run(f"fraglimit 0; capturelimit 0; {script}")
        assert rig.session.server.map, rig.err
        return rig

    return start
