from engine.frontend.audio import Audio


def test_the_menu_and_a_match_each_have_their_music_and_a_pause_has_none(rig, monkeypatch):
    asked = set()
    monkeypatch.setattr(Audio, "loop", lambda audio, track, name: asked.add(name))

    def heard(commands):
        rig.run(commands).step(3)
        asked.clear()
        rig.step()
        return asked

    assert heard("") == {"music_menu"}
    assert heard("map glasshouse") == {"music_match", "rain"}
    assert heard("togglemenu") == set()
