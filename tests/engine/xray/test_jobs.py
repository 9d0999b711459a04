"""Saving, exporting and opening go on beside the match. Here a frame has room for few slices."""

import pytest
from PIL import Image

from engine.api import KeyPress
from engine.frontend.renderer.baking.baked_map import BakedMap
from game.shared.weapons import RAILGUN
from tests.arenas import write_map
from tests.ui.xray.user import User

pytestmark = pytest.mark.slow

FILES = {"capture a": "captures/a.capture"}
FILES |= {f"export a.{ending}": f"a.{ending}" for ending in ("csv", "pcap", "svg", "gif")}


@pytest.fixture
def start(new_rig, tmp_path):
    """Starts a match. With a socket open, even --headless does its jobs beside that."""
    write_map(tmp_path)

    def start(public=1):
        rig = new_rig(size=(400, 300))
        rig.run(f"net_ip 127.0.0.1; net_port 0; sv_public {public}; net_ping 100; net_loss 10")
        return rig.run("devmap room; give all; +attack; wait 90; xray 1; xray_span 0.5 1")

    return start


def running(rig):
    return rig.engine.frontend.jobs.running


@pytest.mark.parametrize("command", FILES)
def test_the_match_goes_on_and_the_file_is_that_of_the_moment_when_it_was_asked_for(start, command):
    at_once = start(public=0).run(command)
    path = at_once.home / FILES[command]
    expected = path.read_bytes()
    path.unlink()
    rig, shares = start(), []
    tick = rig.tick
    rig.shell.queue.add(f"{command}; echo next")
    while running(rig.step()):
        assert "next" not in rig.out
        shares.append(running(rig).done)
    assert rig.tick - tick == len(shares) + 1 > 5
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] <= 1
    assert "next" in rig.step().out
    if command != "capture a":  # which holds the cvar that opened the socket
        assert path.read_bytes() == expected
    assert not rig.run("playcapture a" * (command == "capture a")).err


def test_a_guest_gets_every_snapshot_while_the_host_saves_and_opens(lan):
    net = lan(dedicated=False)
    guest, behind = net.join(), []
    net.step(200).server.session.after_step.append(
        lambda: behind.append(net.server.tick - guest.tick)
    )
    net.run(net.server, "capture a; export a.csv; playcapture a")
    assert net.server.engine.frontend.captures.shown == "a"
    assert len(behind) > 30
    assert max(behind) <= 4


def test_keys_and_typed_commands_do_not_wait(start):
    rig = start()
    rig.shell.queue.add("xray_span 0 1.5; export a.gif; echo script")
    rig.step(2).shell.queue.add("weapon rail; echo typed")
    rig.step(30)
    assert running(rig)
    assert "typed" in rig.out
    assert "script" not in rig.out
    assert rig.report()["seats"][0]["stats"]["weapon"] == RAILGUN.number


@pytest.mark.parametrize("way", ["key", "command"])
def test_cancelling_leaves_the_older_file_and_lets_the_script_go_on(start, way):
    rig = start()
    (rig.home / "a.csv").write_text("older")
    rig.shell.queue.add("export a.csv; echo next")
    user = User(rig).frame()
    if way == "key":
        assert user.press("DEL")
    else:
        rig.shell.queue.add("stopexport")
    assert not running(rig.step(2))
    assert "cancelled: Exporting a.csv\nnext" in rig.out
    assert (rig.home / "a.csv").read_text() == "older"
    assert not user.ui.key(KeyPress("DEL", True, 1))
    assert (rig.run("export a.csv").home / "a.csv").read_text("utf-8-sig").startswith("tick")


def test_the_program_does_not_end_before_the_file_is_whole(start):
    rig = start()
    rig.shell.queue.add("export a.gif")
    rig.step(2).shell.queue.add("quit")
    assert running(rig.step())
    rig.engine.close()
    with Image.open(rig.home / "a.gif") as gif:
        assert gif.n_frames == 11


def test_a_gif_is_not_changed_by_what_the_user_does_meanwhile(start):
    expected = (start(public=0).run("export a.gif").home / "a.gif").read_bytes()
    rig = start()
    rig.shell.queue.add("export b.gif")
    rig.step(2).shell.queue.add("xray_panel bytes; xray_overlays ids; xray_seek 0.2; xray 0")
    assert (rig.run().home / "b.gif").read_bytes() == expected


def test_a_failure_is_reported_and_the_next_job_is_done(start, full_disk):
    rig = start()
    with full_disk():
        rig.run("capture a; echo next")
    assert "No space left" in rig.err
    assert "next" in rig.out
    assert (rig.run("capture a").home / "captures" / "a.capture").exists()


def test_a_password_is_hidden_though_the_history_moves_on(start):
    rig = start().run("rconpassword sesame")
    rig.match.host.send_command(None, "print", "it is sesame")
    rig.run("wait 30; xray_span; export a.csv; export a.pcap")
    for name in ("a.csv", "a.pcap"):
        content = (rig.home / name).read_bytes()
        assert b"it is ***" in content
        assert b"sesame" not in content


def test_the_map_under_a_gifs_views_is_not_all_baked_in_one_slice(new_rig, monkeypatch):
    bake, baked = BakedMap.bake, []  # the chunks, for each picture
    monkeypatch.setattr(BakedMap, "bake", lambda *args: baked[-1].append(args) or bake(*args))
    rig = new_rig(size=(800, 600)).run("cl_seats 2; map foundry; wait 30")
    captures = rig.engine.frontend.captures
    photograph = captures._photograph
    monkeypatch.setattr(captures, "_photograph", lambda it: baked.append([]) or photograph(it))
    rig.run("xray 1; xray_span 0.3 0.3; export a.gif")
    assert 0 < max(map(len, baked)) < sum(map(len, baked))
