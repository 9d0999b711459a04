"""The software renderer gives up detail to hold the frame rate. The frames' times are made up."""

import numpy as np
import pygame
import pytest

from engine.frontend.frontend import ClientFrontend

FRAME = 1 / 60


class Machine:
    """Plays frames whose cost follows from their detail."""

    def __init__(self, rig, height=1080):
        self.rig, self._height = rig, height
        self._automatic = rig.engine.frontend.detail
        self.changes = []

    @property
    def detail(self):
        return self._automatic.pixel_size, int(self.rig.cvar("cg_effects"))

    def play(self, seconds, costs):
        """`costs` is the milliseconds of a frame: for all details, or by detail."""
        for _ in range(seconds * 60):
            before = self.detail
            cost = costs[before] if isinstance(costs, dict) else costs
            self._automatic.count(cost / 1000, FRAME, self._height)
            self.changes += [self.detail] * (self.detail != before)
        return self.detail


def test_it_goes_down_only_as_far_as_it_must_and_comes_back_when_there_is_room(rig):
    machine = Machine(rig)
    assert machine.play(3, {(1, 2): 25, (1, 1): 21, (2, 1): 15}) == (2, 1)
    assert machine.play(60, 15) == (2, 1)
    assert machine.play(18, 6) == (1, 2)
    assert machine.changes == [(1, 1), (2, 1), (1, 1), (1, 2)]


def test_a_stall_or_a_few_slow_frames_change_nothing(rig):
    machine, automatic = Machine(rig), rig.engine.frontend.detail
    for _ in range(10):
        automatic.count(3, FRAME, 1080)
        for cost in (10, 10, 10, 10, 30) * 12:
            automatic.count(cost / 1000, FRAME, 1080)
    assert machine.detail == (1, 2)


def test_it_does_not_go_to_and_fro_between_a_detail_that_is_easy_and_one_that_is_too_much(rig):
    machine = Machine(rig)
    machine.play(300, {(1, 2): 24, (1, 1): 22, (2, 1): 9})
    machine.changes.clear()
    assert machine.play(600, {(1, 1): 22, (2, 1): 9}) == (2, 1)
    assert len(machine.changes) <= 2


@pytest.mark.parametrize(("height", "least"), [(720, (1, 0)), (1080, (2, 0)), (2160, (4, 0))])
def test_a_small_window_keeps_its_resolution(rig, height, least):
    assert Machine(rig, height).play(10, 50) == least


@pytest.mark.parametrize(
    ("choice", "detail"),
    [("r_pixelSize 1", (1, 2)), ("r_pixelSize 3", (3, 2)), ("cg_effects 3", (2, 3))],
)
def test_a_players_own_choice_wins(rig, choice, detail):
    assert Machine(rig.run(choice)).play(10, 50) == detail


@pytest.mark.parametrize(
    ("choice", "detail"), [("r_pixelSize 1", (1, 2)), ("cg_effects 2", (2, 2))]
)
def test_a_choice_that_is_made_while_the_detail_is_low_wins_too(rig, choice, detail):
    machine = Machine(rig)
    machine.play(10, 50)
    rig.run(choice)
    assert machine.play(10, 50) == detail


def test_lowered_effects_are_not_saved(rig, tmp_path):
    Machine(rig).play(10, 50)
    rig.run("writeconfig mine")
    assert 'cg_effects "0"' not in (tmp_path / "mine.cfg").read_text("utf-8-sig")


@pytest.mark.slow
@pytest.mark.parametrize(("on_screen", "paused"), [(True, False), (True, True), (False, False)])
def test_only_frames_of_play_in_a_real_window_count(room, monkeypatch, on_screen, paused):
    rig = room(draw=True).run("togglemenu" * paused)
    monkeypatch.setattr(ClientFrontend, "_on_screen", on_screen)
    monkeypatch.setattr(rig.engine.frontend.video.renderer.display, "frame_time", lambda _: 1e-9)
    monkeypatch.setattr("engine.frontend.detail.PERIOD", 1e-8)
    rig.step(20)
    assert (rig.cvar("cg_effects") != "2") == (on_screen and not paused)


@pytest.mark.slow
def test_larger_pixels_move_nothing_and_leave_the_hud_sharp(room):
    rig, pictures = room(draw=True).step(30), []
    for size in (1, 2):
        rig.shell.cvars.set("r_pixelSize", str(size))
        rig.engine.frontend.draw()
        pictures.append(pygame.surfarray.array3d(rig.engine.frontend.surface).astype(int))
    full, half = pictures
    gaps = {shift: np.abs(full - np.roll(half, shift, (0, 1))).mean() for shift in (-3, 0, 3)}
    assert 0 < gaps[0] < min(gaps[-3], gaps[3])
    hud = np.s_[:200, -80:]
    digits = (full[hud] > 240).all(axis=2)
    assert digits.sum() > 200
    assert np.abs(full[hud] - half[hud])[digits].max() < 4
