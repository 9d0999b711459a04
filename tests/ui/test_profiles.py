"""A person's name, colour and controls go with them to any seat."""

import shutil
from pathlib import Path

import pytest

from engine.api import SEATS
from tests.ui.devices import Desk


def settings(rig):
    names = ("name", "color", "cg_aimAssist", "in_deadZone", "in_rumble")
    return [
        ([rig.cvar(it, seat) for it in names], dict(rig.shell.binds.of(seat))) for seat in SEATS
    ]


def create(desk, name):
    """On an open card, whose focus is on its profile."""
    desk.choose("New profile").type(name).tap("ENTER")


def test_people_get_their_own_profiles_in_whatever_order_they_join(rig, desk, new_pad):
    ada, bo = new_pad(), new_pad()
    own = settings(rig)
    desk.choose("Couch")
    for pad, name in ((ada, "Ada"), (bo, "Bo & Co=")):
        pad.tap("A", "Y", "A")
        create(desk, name)
    rig.run("color yellow; unbind PAD0_A; bind PAD0_B +attack; seat 2 in_deadZone 0.4")
    assert settings(desk.tap("ESCAPE").rig) == own

    desk.choose("Couch")
    bo.tap("A", "Y", "RIGHT", "RIGHT")
    ada.tap("A", "Y", "LEFT")  # Bo's is taken, so Ada's is the only one
    binds = rig.shell.binds
    assert [rig.cvar(each) for each in ("name", "in_deadZone")] == ["Bo & Co=", "0.4"]
    assert [rig.cvar(each, 2) for each in ("name", "color")] == ["Ada", "yellow"]
    assert binds.of(2)["PAD0_B"] == binds.of(1)["PAD0_A"] == "+attack"
    assert "PAD0_A" not in binds.of(2) and "PAD0_B" not in binds.of(1)

    bo.tap("B", "B")  # Ada moves up to seat 1
    assert (rig.cvar("name"), binds.of(1)["PAD0_B"]) == ("Ada", "+attack")
    assert rig.cvar("name", 2) == "Player 2" and not rig.err


def test_quitting_in_mid_evening_keeps_both_the_profile_and_the_owners_settings(new_rig):
    first = new_rig().run('name Owner; bind g "say hi; kill"')
    own = settings(first)
    create(Desk(first).choose("Couch").tap("SPACE", "TAB", "SPACE"), "Žofie")
    first.run("unbind SPACE; bind f +attack").close()

    second = new_rig()
    assert settings(second) == own
    Desk(second).choose("Couch").tap("SPACE", "TAB", "d")
    binds = second.shell.binds.of(1)
    assert (second.cvar("name"), binds["f"], binds["g"]) == ("Žofie", "+attack", "say hi; kill")
    assert "SPACE" not in binds and not second.err


def test_no_two_seats_have_one_colour_and_nobody_loses_theirs(rig, desk):
    desk.choose("Couch").tap("SPACE", "TAB", "SPACE")
    create(desk, "Ada")  # in seat 1's colour
    desk.tap("ESCAPE").choose("Couch").tap("SPACE", ".", "m", "RIGHTARROW")
    assert (rig.cvar("name", 2), rig.cvar("color", 2), rig.cvar("color")) == ("Ada", "1", "cyan")
    desk.tap("ESCAPE")
    assert (rig.cvar("color"), rig.cvar("color", 2)) == ("1", "2")


def test_a_name_that_is_in_use_or_unfit_is_refused_and_a_profile_can_be_deleted(rig, desk):
    create(desk.choose("Couch").tap("SPACE", ".", "TAB", "SPACE"), "Ada")
    desk.tap("m", ".").choose("New profile")
    for name, why in (("ADA", "in use"), ("Server", "only the server"), ("a;b", "cannot hold")):
        desk.type(name).tap("ENTER")
        assert why in desk.ui.stack[-1].message.lower()
        desk.tap("ENTER", *["BACKSPACE"] * len(name))
    desk.tap("ESCAPE", "ESCAPE", "SPACE").choose("Delete", "Delete")
    assert (rig.cvar("name"), desk.ui.seating.profiles.names()) == ("Player 1", {})


def test_profiles_of_format_1_open_and_one_of_a_later_format_is_left_alone(new_rig, tmp_path):
    shutil.copy(
        Path(__file__).parents[1] / "fixtures/format1.profiles.cfg", tmp_path / "config.cfg"
    )
    rig = new_rig()
    later, desk = rig.cvar("ui_profile2"), Desk(rig)
    assert rig.cvar("name") == "Owner" and desk.ui.seating.profiles.names() == {1: "Žofie"}
    desk.choose("Couch").tap("SPACE", "TAB", "d")
    assert (rig.cvar("color"), rig.shell.binds.of(1)["f"]) == ("pink", "+attack")
    create(desk.tap("SPACE"), "Cy")
    assert rig.cvar("ui_profile2") == later and "Cy" in rig.cvar("ui_profile3") and not rig.err


def on_a_card(rig):
    """Seat 1's card is open, and its focus is on its profile."""
    return Desk(rig).choose("Couch").tap("SPACE", "TAB")


def with_new_profile(rig, name):
    create(on_a_card(rig).tap("SPACE"), name)
    return rig


def as_first_profile(rig):
    on_a_card(rig).tap("d")
    return rig


def profiles(rig):
    return rig.engine.frontend.ui.seating.profiles


def stored_names(new_rig):
    return list(profiles(new_rig()).names().values())


def test_two_copies_that_each_make_a_profile_keep_both(new_rig):
    one, two = with_new_profile(new_rig(), "Ada"), with_new_profile(new_rig(), "Bo")
    one.run("writeconfig")
    two.run("writeconfig")
    assert list(profiles(two).names().values()) == ["Ada", "Bo"]
    one.run("color yellow").close()
    two.run("color pink").close()
    third = as_first_profile(new_rig())
    assert (third.cvar("name"), third.cvar("color")) == ("Ada", "yellow")
    Desk(third).tap("d")
    assert (third.cvar("name"), third.cvar("color")) == ("Bo", "pink")
    assert not one.err + two.err + third.err


@pytest.mark.parametrize("second_leaves_first", [False, True])
def test_a_second_copy_leaves_edits_going_to_the_picked_profile(new_rig, second_leaves_first):
    first = new_rig().run("name Owner")
    own = settings(first)
    with_new_profile(first, "Ada").run("writeconfig")
    second = new_rig()
    assert settings(second) == own
    second.run("in_rumble 0; writeconfig")
    first.run("color yellow; unbind SPACE; bind f +attack")
    for rig in (second, first) if second_leaves_first else (first, second):
        rig.close()
    third = new_rig()
    assert settings(third) == settings(second)
    assert settings(as_first_profile(third)) == settings(first)
    assert not first.err + second.err + third.err


def test_two_copies_that_change_one_profile_keep_each_others_changes(new_rig):
    with_new_profile(new_rig(), "Ada").close()
    one, two = as_first_profile(new_rig()), as_first_profile(new_rig())
    one.run("color yellow; bind f +attack; writeconfig")
    two.run("in_deadZone 0.4; writeconfig; unbind SPACE").close()
    one.close()
    third = as_first_profile(new_rig())
    assert (third.cvar("color"), third.cvar("in_deadZone")) == ("yellow", "0.4")
    assert third.shell.binds.of(1)["f"] == "+attack"
    assert "SPACE" not in third.shell.binds.of(1)
    assert not one.err + two.err


@pytest.mark.slow
@pytest.mark.parametrize("ada_is_playing", [False, True])
def test_a_deleted_profiles_number_is_used_again_by_the_other_copy(new_rig, ada_is_playing):
    with_new_profile(new_rig(), "Ada").close()
    one, two = as_first_profile(new_rig()), new_rig()
    if ada_is_playing:
        as_first_profile(two)
    profiles(one).delete(1)
    profiles(one).find_or_create("Bo", 1)
    one.close()
    two.run("color yellow").close()
    assert stored_names(new_rig) == (["Ada", "Bo"] if ada_is_playing else ["Bo"])


def test_a_colour_that_is_lent_is_not_saved(new_rig):
    first = new_rig().run("seat 2 color 1")
    Desk(first).choose("Couch").tap("SPACE", ".")
    assert first.cvar("color", 2) != "1"
    assert 'seat 2 seta color "1"' in (first.run("writeconfig").home / "config.cfg").read_text()


def test_running_the_config_again_gives_a_seat_its_own_settings_and_spares_the_profile(new_rig):
    rig = new_rig().run("name Owner")
    own = settings(rig)
    with_new_profile(rig, "Ada").run("writeconfig; exec config")
    assert settings(rig) == own
    rig.run("name Renamed").close()
    assert stored_names(new_rig) == ["Ada"]
    assert new_rig().cvar("name") == "Renamed"


def test_a_colour_that_release_2_saved_while_it_was_lent_is_given_back(new_rig, tmp_path):
    lines = 'seat 2 seta color "cyan"', 'seat 2 seta ui_seatBackup "wanted=1&lent=cyan"'
    (tmp_path / "config.cfg").write_text("\n".join(lines))
    assert new_rig().cvar("color", 2) == "1"


@pytest.mark.parametrize("file", ["config.cfg", "mine.cfg"])
def test_what_is_set_after_running_a_saved_config_is_the_seats_own(new_rig, file):
    rig = new_rig().run(f"name Own; writeconfig {file}")
    seating = Desk(rig).ui.seating
    seating.pick_profile(1, seating.profiles.find_or_create("Ann", 1))
    rig.run(f"exec {file}; name Later; in_deadZone 0.4").close()
    again = new_rig()
    assert (again.cvar("name"), again.cvar("in_deadZone")) == ("Later", "0.4")
    assert Desk(again).ui.seating.profiles.names() == {1: "Ann"}


def test_running_a_config_that_release_2_saved_in_mid_evening_harms_no_profile(new_rig, tmp_path):
    fixture = Path(__file__).parents[1] / "fixtures" / "format2.mid-evening.cfg"
    shutil.copy(fixture, tmp_path / "old.cfg")
    # As format 3 it is given no newer binds, which the `unbindall` of old.cfg would take away.
    (tmp_path / "config.cfg").write_bytes(fixture.read_bytes().replace(b"format 2", b"format 3", 1))
    rig = new_rig()
    ann, own = rig.cvar("ui_profile1"), settings(rig)
    assert "keys1:f=%2Battack" in ann
    rig.run("exec old.cfg; writeconfig config.cfg").close()
    again = new_rig()
    assert (again.cvar("ui_profile1"), settings(again)) == (ann, own)
