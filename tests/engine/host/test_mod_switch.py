"""Mods in the player's folder: zips, the Mods menu, and reading an edited mod again."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import main
from engine.api import UserError
from engine.common import zip_path
from tests.arenas import write_map
from tests.engine.host.test_mods import BEEP, launch, png, write_mod
from tests.ui.devices import Desk

FIXTURES = Path(__file__).parents[2] / "fixtures"
TOUGH = """
from .figures import HEALTH
MOD_NAME = "Tough"
BONUS = Cvar("tough_bonus", "0", CvarFlag.ARCHIVE, "tough", "", (0, 50))
class Tough(Hooks):
    def spawned(self, avatar): avatar.health = HEALTH + self.match.cvars[BONUS].integer
def register_game(r): r.cvar(BONUS); r.hooks(Tough)
def register_cgame(r): r.command(command("flex", "")(lambda view, call: call.reply("hup")))
def register_ui(r): r.pause_menu_item("Flex", "flex")
"""


@pytest.fixture
def tough(tmp_path):
    files = {"sprites__ring__png": png("red", 7), "sounds__hup__wav": BEEP}
    folder = write_mod(tmp_path / "mods" / "tough", TOUGH, **files)
    (folder / "figures.py").write_text("HEALTH = 150")
    (folder / "default.cfg").write_text('bind g flex; alias hi "echo hello"; tough_bonus 5')
    write_map(folder, name="gym")
    write_map(tmp_path)
    return folder


def zipped(folder, prefix=""):
    """Replace a mod's folder with a zip, with the litter that macOS adds."""
    with zipfile.ZipFile(path := folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for each in sorted(folder.rglob("*")):
            archive.write(each, prefix + each.relative_to(folder).as_posix())
        archive.writestr("__MACOSX/._tough", "litter")
    shutil.rmtree(folder)
    return path


def on(rig):
    return [each.name for each in rig.session.modules.game.registry.mods]


def top_menu(rig):
    return rig.engine.frontend.ui.stack[-1]


def ring_size(rig):
    sprites = rig.engine.frontend.video.resources.sprites
    return sprites.sizes[sprites.image("ring")]


def edit(path, old, new):
    """It keeps the file's time to the second, so cached bytecode could miss it."""
    stamp = path.stat().st_mtime_ns
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(stamp + 100_000, stamp + 100_000))


@pytest.mark.slow
@pytest.mark.parametrize("prefix", [None, "", "tough-1.0/"])
def test_a_name_finds_a_folder_or_a_zip_and_nothing_is_unpacked(new_rig, tough, prefix):
    source = tough if prefix is None else zipped(tough, prefix)
    before = sorted(tough.parent.rglob("*"))
    rig = new_rig(mods=(Path("TOUGH"),)).run("map gym; flex; hi; modlist")
    assert rig.avatar().health == 155
    assert all(each in rig.out for each in ("hup", "hello", str(source)))
    assert (ring_size(rig), rig.shell.binds.of(1)["g"], rig.err) == ((7, 7), "flex", "")
    assert sorted(tough.parent.rglob("*")) == before


def test_the_players_own_comes_before_an_example_and_an_unknown_name_lists_both(new_rig, tough):
    assert on(new_rig(mods=(Path("haste"),))) == ["Haste"]
    tough.rename(tough.with_name("haste"))
    assert on(new_rig(mods=(Path("haste"),))) == ["Tough"]
    with pytest.raises(UserError, match=r'there is no mod "hast" in .*mods; there are .*, haste, '):
        new_rig(mods=(Path("hast"),))


def cut_short(path, monkeypatch):
    path.write_bytes(path.read_bytes()[:-30])


def with_a_flipped_byte(path, monkeypatch):
    data = bytearray(path.read_bytes())
    data[data.index(b"sounds/hup.wav") + 2000] ^= 0xFF
    path.write_bytes(data)


def swollen(path, monkeypatch):
    monkeypatch.setattr(zip_path, "MAX_SIZE", 1 << 20)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(1 << 20))


def crowded(path, monkeypatch):
    monkeypatch.setattr(zip_path, "MAX_FILES", 5)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (cut_short, "it is damaged, or is no zip"),
        (with_a_flipped_byte, "damaged"),
        (swollen, "it holds more than 1 MiB"),
        (crowded, "it has more than 5 files"),
    ],
)
def test_a_damaged_or_huge_zip_is_refused(capsys, monkeypatch, tmp_path, tough, spoil, reason):
    spoil(zipped(tough), monkeypatch)
    status, err = launch(capsys, tmp_path, "--mod", "tough")
    assert status == 1
    assert "the mod tough is refused" in err
    assert reason in err


def test_an_error_in_a_zip_leads_to_its_line(capsys, tmp_path, tough):
    (tough / "figures.py").write_text("\nHEALTH = 1 / 0")
    path = zipped(tough)
    assert f"{path / 'figures.py'}:2" in launch(capsys, tmp_path, "--mod", path)[1]


@pytest.mark.slow
def test_a_mod_comes_and_goes_whole_and_is_remembered(new_rig, tough):
    rig = new_rig().run("map room; wait 5; disconnect")
    binds, size = dict(rig.shell.binds.of(1)), ring_size(rig)
    rig.run("loadmod tough; tough_bonus 20; map gym; flex; hi; xray 1; wait 5; screenshot")
    assert (rig.avatar().health, ring_size(rig)) == (170, (7, 7))
    assert (rig.shell.binds.of(1)["g"], rig.err) == ("flex", "")
    assert "between matches" in rig.run("unloadmod tough").err
    rig.forget()
    rig.run("disconnect; unloadmod tough; map room; wait 5; screenshot")
    assert (rig.avatar().health, ring_size(rig), rig.shell.binds.of(1)) == (100, size, binds)
    assert not rig.err
    assert rig.run("flex; hi; map gym").err.count("\n") == 3
    rig.run("disconnect; loadmod tough").close()
    again = new_rig().run("map gym")
    assert (again.avatar().health, again.err) == (170, ""), "the player's value, and not the mod's"
    assert on(new_rig(dedicated=True)) == []
    again.run("disconnect; unloadmod tough").close()
    assert on(new_rig()) == []


def test_the_list_of_format_1(new_rig, tmp_path):
    stored = (FIXTURES / "format1.mods.txt").read_text("utf-8")
    (tmp_path / "mods.txt").write_text(stored.replace("\n", " \r\n"), "utf-8-sig", newline="")
    rig = new_rig(mods=(Path("haste"),))
    assert (on(rig), rig.err) == (["Haste", "Grappling hook"], "")


def test_a_list_of_a_later_format_is_left_alone(new_rig, tmp_path):
    (tmp_path / "mods.txt").write_text(later := "// Glass Arena mods, format 2\nhaste 1\n")
    rig = new_rig().run("loadmod cloak")
    assert (on(rig), (tmp_path / "mods.txt").read_text()) == (["Cloaking"], later)
    assert "from a later release" in rig.err


BREAKAGES = {
    "a syntax error": ("figures.py", b"HEALTH = = 1", "figures.py:1"),
    "a broken sprite": ("sprites/ring.png", b"hello", "ring.png"),
    "a name of the engine's": (
        "__init__.py",
        b"from engine.api import *\ndef register_ui(r): r.command(command('quit', '')(print))",
        "the name quit clashes",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_mod_that_fails_is_turned_off_and_the_rest_go_on(new_rig, tough, breakage):
    new_rig().run("loadmod tough; loadmod haste").close()
    file, content, reason = BREAKAGES[breakage]
    sound = (tough / file).read_bytes()
    (tough / file).write_bytes(content)
    rig = new_rig().step()
    assert on(rig) == ["Haste"]
    assert reason in top_menu(rig).message
    assert rig.run("map room; wait 5; screenshot; disconnect").err.count("\n") == 1
    assert not new_rig().err, "it is off from then on"
    (tough / file).write_bytes(sound)
    assert rig.run("loadmod tough; map gym").avatar().health == 155


def test_a_mod_that_killed_the_program_as_it_loaded_is_then_off(new_rig, tough, tmp_path):
    new_rig().run("loadmod tough").close()
    marker, kept = tmp_path / "mods.loading", tmp_path / "kept"
    copy = f"import shutil; shutil.copy({str(marker)!r}, {str(kept)!r})"
    (tough / "figures.py").write_text(f"{copy}; HEALTH = 1")
    assert on(new_rig()) == ["Tough"]
    kept.rename(marker)  # as a kill would have left it
    rig = new_rig()
    assert on(rig) == []
    assert "did not finish loading" in rig.err


@pytest.mark.slow
def test_a_mod_that_fails_behind_the_main_menu_is_turned_off(new_rig, tough, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    (tough / "figures.py").write_text("HEALTH = None")
    rig = new_rig(headless=False, draw=True, size=(320, 180))
    rig.run("r_renderer software; loadmod tough").until(lambda: not on(rig)).step(30)
    assert "The mod tough is turned off: TypeError" in top_menu(rig).message
    assert on(new_rig()) == []


@pytest.mark.slow
def test_the_menu_lists_mods_without_running_them_and_turns_them_on_and_off(new_rig, tough):
    write_mod(tough.with_name("bad"), 'raise ValueError("no good")')
    desk = Desk(rig := new_rig().step())
    desk.choose("Settings").choose("Mods")

    def values():
        return {row.label: row.options[row.value] for row in top_menu(rig).rows()}

    assert list(values())[:3] == ["bad", "Tough", "Classes"]
    assert set(values().values()) == {"Off"}
    assert not rig.err
    desk.choose("Tough").choose("bad")
    rig.run("screenshot")
    desk.choose("Haste")
    assert [values()[each] for each in ("Tough", "bad", "Haste")] == ["On", "Failed", "On"]
    desk.tap("ENTER")
    assert on(rig) == ["Tough"], "the focus has stayed on Haste"
    desk.tap("ESCAPE")
    assert top_menu(rig).title == "Settings"


@pytest.mark.slow
def test_map_restart_reads_edited_python_under_developer(new_rig, tough):
    rig = new_rig(mods=(tough,)).run("g_gametype 0; cl_seats 2; map room; addbot Bo")
    edit(tough / "figures.py", "150", "160")
    assert rig.run("map_restart").avatar().health == 155
    assert rig.run("developer 1; map_restart").avatar(2).health == 165
    assert sorted(each.name for each in rig.match.players) == ["Bo", "Player 1", "Player 2"]
    edit(tough / "__init__.py", "def register_ui", "def register_ui(")
    assert rig.run("map_restart").avatar().health == 165
    assert "SyntaxError" in rig.err
    rig.forget()
    edit(tough / "__init__.py", "def register_ui(", "def register_ui")
    stat = "S = Stat('grit', AUTO, int)\ndef register_game(r): r.stat(S, lambda player: 7);"
    edit(tough / "__init__.py", "def register_game(r):", stat)
    edit(tough / "__init__.py", "def register_cgame(r):", "def register_cgame(r): r.stat(S);")
    rig.run("map_restart; wait 5; xray 1; wait 5; capture c; screenshot")
    assert (rig.report()["seats"][0]["stats"]["grit"], rig.cvar("g_gametype")) == (7, "0")
    assert not rig.err


@pytest.mark.slow
def test_a_guest_stays_through_an_edit_unless_the_declarations_change(lan, tough):
    net = lan("developer 1", mods=(tough,))
    guest = net.join(mods=(tough,))
    edit(tough / "figures.py", "150", "160")
    net.run(net.server, "map_restart; wait 30")
    assert guest.report()["seats"][0]["stats"]["health"] == 165
    edit(tough / "__init__.py", 'MOD_NAME = "Tough"', 'MOD_NAME = "Rough"')
    net.run(net.server, "map_restart; wait 30")
    assert "the server's mods have changed" in guest.err


MISSPELT = """class H(Hooks):
    def spawn(self, avatar): pass
    def on_killed(self, victim, attack): pass
    def damages(self): pass
    def summary(self): return self.damages()
def register_game(r): r.hooks(H)
"""


def test_a_misspelt_hook_is_warned_of_and_a_helper_is_not(new_rig, tmp_path):
    mod = write_mod(tmp_path / "slip", MISSPELT)
    first, second = new_rig(mods=(mod,)).err.splitlines()
    assert f"H.spawn is never called: did you mean spawned? ({mod / '__init__.py'}:4)" in first
    assert "H.on_killed is never called: did you mean killed?" in second


@pytest.mark.slow
def test_all_the_examples_and_two_new_mods_play_together(capsys, new_rig, tmp_path):
    for name in ("one", "two"):
        assert launch(capsys, tmp_path, "--new-mod", tmp_path / name)[0] == 0
    examples = sorted((main.ROOT / "assets" / "mods").glob("[!_]*"))
    rig = new_rig(mods=(*examples, tmp_path / "one", tmp_path / "two"))
    ours = main.load_modules().game.registry.catalogue.mutators
    theirs = [it for it in rig.session.modules.game.registry.catalogue.mutators if it not in ours]
    assert len(theirs) == len(examples) - 1, "each but the bot is a mutator"
    rig.run(f'g_mutators "{" ".join(theirs)}"; net_ping 150; net_loss 10; bot_skill 4')
    rig.run("g_gametype 0; bot_minplayers 7; map foundry; addbot hunter")
    for _ in range(5):
        rig.run("wait 420; +scores; screenshot; -scores")
    assert len(rig.events("hit", fatal=True)) > 3
    assert not rig.err
