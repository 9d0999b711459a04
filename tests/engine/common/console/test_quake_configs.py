"""Lines of the kinds that Quake 3 players' and servers' configs hold."""


def test_a_shifted_sign_names_its_key(rig):
    rig.run('unbindall; bind + a; bind _ b; bind * c; bind "{" d; bind : e; bind 0x22 f')
    assert rig.shell.binds.of(1) == {
        "=": "a",
        "-": "b",
        "8": "c",
        "[": "d",
        "SEMICOLON": "e",
        "'": "f",
    }
    assert not rig.err


def test_any_number_but_zero_turns_a_switch_on(rig):
    for typed, stored in (("2", "1"), ("0.0", "0"), ("-1", "1"), ("0", "0"), ("0.5", "1")):
        assert rig.run(f"seta cg_lagometer {typed}").cvar("cg_lagometer") == stored
    assert not rig.err
    assert "takes a number" in rig.run("cg_lagometer yes").err
    assert rig.run("s_volume 2").cvar("s_volume") == "0.8"


def test_addbot_takes_a_delay_and_another_name(room):
    rig = room().run("addbot sarge 3 free 500; addbot doom 2.0 free 1000 Dee; wait 2")
    assert [each.name for each in rig.match.players] == ["Player 1", "sarge", "Dee"] and not rig.err


def test_bind_warns_of_a_key_that_two_seats_have_even_in_a_file(rig):
    (rig.home / "mine.cfg").write_text("bind UPARROW +forward\nbind PAD0_A +attack\n")
    (warning,) = rig.run("exec mine").err.splitlines()
    assert "UPARROW is now bound for both seat 1 and seat 2" in warning


def test_a_key_moved_from_one_seat_to_another_gives_no_warning_at_the_next_start(new_rig):
    new_rig().run("seat 2 unbind m; bind m +scores").close()
    assert not new_rig().run().err
