"""Prediction by itself, with the server's answers written out. test_prediction.py has real ones."""

import pytest

from cgame.prediction import EASING, MAX_EASED, SMASH_TIMEOUT, Prediction
from engine.api import ATTACK, DASH, ZERO, UserCommand, Vec
from game.shared.movement import MoveState, move, owner_update
from game.shared.shapes import Box
from tests.arenas import thing, write_map
from tests.rig import Rig

START = MoveState(Vec(300, 300), weapon=1, owned=2, ammo=b"\x05")
RIGHT = Vec(1, 0)
PANE = Box(Vec(330, 300), Vec(100, 10), 90, fragile=True)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    write_map(home)
    rig = Rig(home).run("devmap room")
    yield rig.view().move_world
    rig.close()


class Client:
    """A player who is at START after command 1, which the server ran in tick 101."""

    def __init__(self, world):
        self.obstacles, self.asked_ticks, self.misses = [], [], []
        self.prediction = Prediction(world, self._obstacles_near, self.misses.append)
        self.states = {}  # as first predicted, by command
        self.run(1)
        self.answer(1, START, new=True)

    def _obstacles_near(self, origin, reach, tick):
        self.asked_ticks.append(tick)
        return self.obstacles

    def run(self, count, wish=ZERO, buttons=0):
        for _ in range(count):
            number = self.prediction.newest + 1
            self.prediction.run(UserCommand.of(number, wish, 0, buttons))
            self.states[number] = self.prediction.state
        return self

    def answer(self, number, state, new=False):
        update = owner_update(0, state, UserCommand(number & 0xFFFF), quad=False)
        self.prediction.reconcile(update, new, 100 + number)
        return self.prediction


@pytest.fixture
def client(world):
    return Client(world)


def shifted(state, x):
    return state._replace(origin=state.origin + Vec(x, 0))


def test_a_right_prediction_is_not_run_again(client):
    client.run(5, RIGHT).asked_ticks.clear()
    prediction = client.answer(3, client.states[3])
    assert (prediction.confirmed, prediction.misses) == (3, 0)
    assert not client.asked_ticks


def test_a_wrong_one_is_counted_and_only_the_later_commands_are_run_again(client):
    client.run(5, RIGHT)
    prediction = client.answer(3, shifted(client.states[3], 40))
    assert prediction.state == shifted(client.states[6], 40)
    assert (prediction.misses, prediction.last_miss, client.misses) == (1, (40, 0), [(40, 0)])
    assert prediction.replayed == tuple(shifted(client.states[n], 40).origin for n in (3, 4, 5, 6))


def test_one_push_is_one_miss_however_often_it_is_reported(client):
    client.run(5, RIGHT)
    for number in (3, 3, 4, 6):
        prediction = client.answer(number, shifted(client.states[number], 40))
    assert prediction.misses == 1


def test_a_push_that_has_yet_to_move_the_player_is_a_miss_of_the_next_command(client):
    client.run(5)
    prediction = client.answer(3, START.pushed(Vec(600, 0)))
    assert (prediction.misses, prediction.last_miss) == (1, prediction.replayed[1] - START.origin)
    assert prediction.last_miss.x > 5


def test_a_change_that_leaves_the_player_in_place_is_taken_and_is_no_miss(client):
    client.run(5)
    prediction = client.answer(3, client.states[3].with_rounds(1, 9))
    assert (prediction.state.rounds(1), prediction.misses, prediction.replayed) == (9, 0, ())


def test_a_correction_does_not_move_the_picture_and_is_then_eased_in(client):
    prediction = client.run(5).answer(3, shifted(START, 40))
    assert prediction.origin(1) == START.origin
    client.run(1)
    assert prediction.origin(0) == START.origin
    assert prediction.origin(1).x == pytest.approx(340 - 40 * EASING)
    client.run(60)
    assert prediction.origin(0) == prediction.origin(1) == (340, 300)


def test_two_corrections_add_up(client):
    client.run(5).answer(3, shifted(START, 40))
    assert client.answer(4, shifted(START, 70)).origin(1) == START.origin


@pytest.mark.parametrize(
    ("state", "new"),
    [
        (shifted(START, MAX_EASED), False),
        (shifted(START, 40)._replace(warped=True), False),
        (shifted(START, 40), True),
    ],
    ids=["far", "teleported", "respawned"],
)
def test_a_jump_is_shown_at_once(client, state, new):
    client.run(5).answer(2, shifted(START, -9))  # this is still being eased in
    prediction = client.run(1).answer(3, state, new)
    assert prediction.origin(0) == prediction.origin(1) == state.origin
    assert prediction.misses == (1 if new else 2)


def test_a_frame_is_drawn_between_the_last_two_steps(client):
    prediction = client.run(9, RIGHT).prediction
    assert prediction.origin(0.5) == (client.states[9].origin + client.states[10].origin) / 2


def test_a_predicted_teleport_is_not_drawn_as_a_slide(room):
    rig = room(
        thing("teleporter", 340, 300, target="far"), thing("destination", 900, 300, name="far")
    )
    prediction = rig.place(1, 300, 300).run("+moveright").view().prediction
    drawn = [rig.step() and prediction.origin(0.5).x for _ in range(20)]
    assert drawn[-1] > 900
    assert not any(340 < x < 900 for x in drawn)


def test_a_new_life_where_the_last_was_predicted_to_be_ends_the_easing(client):
    there = shifted(START, 40)
    client.run(5).answer(2, there)
    assert client.answer(3, there, new=True).origin(1) == there.origin


@pytest.mark.parametrize("new", [False, True])
def test_nothing_is_predicted_between_lives_and_the_next_runs_the_waiting_commands(client, new):
    client.prediction.stop()
    assert client.run(4, RIGHT).prediction.state is None
    prediction = client.answer(2, START, new)
    assert prediction.state.origin.x > START.origin.x
    assert not prediction.misses


@pytest.mark.parametrize("new", [False, True])
def test_an_update_starts_prediction_again_even_if_it_is_what_was_predicted(client, new):
    client.run(3).prediction.stop()
    assert client.answer(2, START, new).state == START


def test_an_answer_to_a_command_of_the_last_map_confirms_nothing(client, world):
    prediction = client.run(2, RIGHT).answer(500, expected := shifted(START, 40))
    for number in (2, 3):
        expected = move(expected, UserCommand.of(number, RIGHT, 0), world, ()).state
    assert (prediction.confirmed, prediction.misses, prediction.state) == (0, 0, expected)


def test_command_numbers_go_on_past_16_bits(client):
    client.prediction.newest = 65_534
    assert client.run(4).answer(65_537, START).confirmed == 65_537


def test_a_command_meets_the_solids_of_the_tick_before_the_one_that_runs_it(client):
    assert client.run(2).asked_ticks == [101, 102]
    assert client.prediction.tick_of(3) == 103


def test_shots_are_counted_once_though_their_commands_are_run_again(client):
    prediction = client.run(5, buttons=ATTACK).answer(1, shifted(START, 9))
    assert (prediction.shots, prediction.state.rounds(1)) == (1, 4)


def test_a_smashed_pane_is_left_out_until_the_news_of_it_is_overdue(client):
    client.obstacles.append(PANE)
    client.run(1, RIGHT, DASH).run(2, RIGHT)
    assert client.prediction.state.origin.x > PANE.origin.x

    def walks_through(number):
        client.answer(number, START)
        return client.run(15, RIGHT).prediction.state.origin.x > PANE.origin.x

    assert walks_through(2)  # the command in which it went through
    assert not walks_through(client.run(SMASH_TIMEOUT).prediction.newest)


def test_a_smash_that_the_replay_does_not_make_is_forgotten(client):
    client.obstacles.append(PANE)
    client.run(1, RIGHT, DASH).run(20, RIGHT)
    prediction = client.answer(1, START._replace(dash=60))  # it could not dash yet
    assert prediction.state.origin.x < PANE.origin.x
