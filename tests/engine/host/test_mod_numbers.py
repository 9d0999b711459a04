"""A mod may leave its numbers to the engine, so that mods go together."""

import pytest

from cgame.mod import ClientPlayer
from tests.arenas import write_map
from tests.engine.host.test_mods import BEEP, png, write_mod
from ui.notice import Notice

# One of each kind of number. NAME is the mod's, and NUMBERS are in the order of MOD_NUMBERS.
EVERYTHING = """
MOD_NAME = "NAME"
entity, event, stat, string, weapon, item, mode = NUMBERS
THING, NEWS = EntityType("NAME", entity, Nothing, Nothing), EventType("NAME", event, Nothing, 9999)
STAT, BOW = Stat("NAME", stat, str), Weapon("NAME", weapon, "NAME bow", 9, 9, 9, 9)
GEM, MODE = ItemKind("NAME_gem", item, "NAME gem", "hit", 99), Gametype(mode, "NAME mode", "")
class Rules(Hooks):
    def spawned(self, avatar):
        avatar.give_weapon(BOW); avatar.select_weapon(BOW)
        self.match.retune(BOW, reload=33)
        self.match.host.set_configstring(self.match.host.index_of("NAME"), "NAME here")
        Item(self.match, Vec(600, 300), GEM).spawn()
def register_game(r):
    r.entity_type(THING); r.event_type(NEWS); r.stat(STAT, lambda player: "NAME!")
    r.configstring("NAME", string); r.weapon(BOW, id); r.item(GEM, id); r.mode(MODE, Mode)
    r.hooks(Rules)
def register_cgame(r):
    r.entity_type(THING, ClientEntity); r.event_type(NEWS, id); r.stat(STAT)
    r.weapon(BOW); r.item(GEM); r.mode(MODE)
"""
LEFT, PINNED = "[AUTO] * 7", "32, 32, 128, 768, 5, 64, 16"
BEE = "bee bow", 33, True, "bee here", "bee mode"


@pytest.fixture
def mod(tmp_path):
    def make(name, numbers=LEFT):
        files = {
            f"sprites__weapon_{name}__png": png("red"),
            f"sprites__{name}_gem__png": png("red"),
            f"sounds__fire_{name}__wav": BEEP,
        }
        source = EVERYTHING.replace('"NAME', f'"{name}').replace("NUMBERS", numbers)
        return write_mod(tmp_path / name, source, **files)

    return make


def numbers(rig, name):
    (mod,) = (each for each in rig.session.modules.game.registry.mods if each.name == name)
    return sorted(mod.numbers.values())


def shown(view, name):
    """What a client makes of one mod's declarations."""
    weapon = view.find(ClientPlayer)[0].weapon
    gems = {each.kind.title for each in view.entities if getattr(each, "kind", None)}
    string = view.host.configstring(view.host.index_of(name))
    return weapon.title, weapon.reload, f"{name} gem" in gems, string, view.gametype.title


def test_numbers_go_by_name_round_those_that_are_pinned_in_any_order(new_rig, mod):
    mods = mod("bee"), mod("ant"), mod("cat", PINNED)
    for order in (mods, mods[::-1]):
        rig = new_rig(mods=order)
        assert numbers(rig, "cat") == [5, 16, 32, 32, 64, 128, 768]
        assert numbers(rig, "ant") == [6, 17, 33, 33, 65, 132, 769]
        assert numbers(rig, "bee") == [7, 18, 34, 34, 66, 136, 770]
    assert "    18 mode bee mode" in rig.run("modlist").out


@pytest.mark.slow
def test_a_client_with_the_mods_in_another_order_plays(lan, mod):
    ant, bee = mod("ant"), mod("bee")
    net = lan("g_gametype 17", mods=(ant, bee))
    guest = net.run(net.join(mods=(bee, ant)), "wait 30")
    assert shown(guest.view(), "bee") == BEE
    stats = guest.report()["seats"][0]["stats"]
    assert (stats["ant"], stats["bee"]) == ("ant!", "bee!")
    assert not guest.err


@pytest.mark.slow
def test_a_recording_goes_by_its_own_numbers_and_says_which_mod_it_lacks(new_rig, mod, tmp_path):
    ant, bee = mod("ant"), mod("bee")
    write_map(tmp_path)
    script = "g_gametype 16; map room; record d; wait 30; stoprecord; capture c"
    new_rig(mods=(bee,)).run(script).close()
    both = new_rig(mods=(ant, bee)).run("playdemo d; wait 10")
    assert shown(both.view(), "bee") == BEE
    assert both.view().host.configstring(both.view().host.index_of("ant")) == ""
    assert not both.run("playcapture c; wait 5").err
    for command, file in (("playdemo d", "d.demo"), ("playcapture c", "c.capture")):
        without = new_rig().run(f"{command}; wait 10; screenshot")
        assert f"{file} needs the mod bee" in without.err
        assert len(without.err.splitlines()) == 1
        assert without.engine.frontend.ui.overlay(Notice)._text == without.err.strip()
