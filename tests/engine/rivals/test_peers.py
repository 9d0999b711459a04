"""Duels of two peers, played through the real engine over the simulated link."""

import csv
from random import Random

import pytest

from engine.common.clock import ticks
from engine.common.codec import Reader
from engine.common.console.cvars import SEATS
from engine.common.taps import Datagram
from engine.common.usercmd import UserCommand
from engine.rivals.peers.duel import running_duel
from engine.rivals.peers.packet import MAX_COMMANDS, Progress, read_payload, write_payload
from engine.rivals.peers.simulation import KEPT, checksum
from game.shared.duel import FRAG_LIMIT, HEALTH, DuelRules

BAD_LINK = "net_ping 120; net_loss 10"
BUTTONS = ("forward", "back", "moveleft", "moveright", "attack", "dash")
MODELS = ("lockstep", "rollback")


class Duel:
    """A duel in which both seats are played. It notes every checksum that a peer confirms."""

    def __init__(self, rig, model, link="", seats=2):
        self.rig = rig.run(f"cl_seats {seats}; {link}; peerduel {model}")
        self.peers = list(running_duel(rig.session).peers.values())
        self.checksums = [{}, {}]
        self._random = Random(1)

    def step(self, count=1, mash=False):
        """With `mash`, both players change a key or their aim about eight times a second."""
        for _ in range(count):
            for inputs in (self.rig.session.seats.inputs[seat] for seat in SEATS[:2] if mash):
                if self._random.random() < 0.1:
                    button = self._random.choice(BUTTONS)
                    (inputs.release if button in inputs.held else inputs.press)(button, "")
                if self._random.random() < 0.03:
                    inputs.aim = self._random.uniform(0, 360)
            self.rig.session.step()
            for noted, peer in zip(self.checksums, self.peers, strict=True):
                simulation = peer.simulation
                for tick in range(len(noted), simulation.confirmed + 1):
                    noted[tick] = simulation.checksums[tick]
        return self

    def agreed_ticks(self):
        first, second = self.checksums
        both = range(min(len(first), len(second)))
        assert [tick for tick in both if first[tick] != second[tick]] == []
        return len(both)

    def place(self, peer=0, player=0):
        return self.peers[peer].view.place_of(player, 1)

    def ticks(self):
        return [each.simulation.tick for each in self.peers]

    def steps_until_a_key_shows(self):
        before = self.place()
        self.rig.session.seats.inputs[1].press("moveright", "")
        return next(steps for steps in range(1, 60) if self.step().place() != before)


@pytest.mark.slow
def test_under_rollback_each_key_shows_at_once_and_the_peers_agree_for_ten_minutes(rig):
    duel = Duel(rig, "rollback", BAD_LINK)
    first, frags = duel.peers[0], set()
    for _ in range(ticks(600)):
        before = first.simulation.tick
        duel.step(mash=True)
        # The tick that this step ran is the one that its command was for.
        assert first.own_input.newest == first.simulation.tick == before + 1
        frags.add(first.simulation.state.players[0].frags)
    assert duel.agreed_ticks() > ticks(599)
    assert frags == set(range(FRAG_LIMIT + 1))
    for peer in duel.peers:
        assert peer.rollbacks > 3000
        assert peer.desync is None
        assert len(peer.simulation.states) < KEPT + 20
        assert len(peer.own_input._commands) < KEPT + 20


@pytest.mark.parametrize(("model", "steps"), [("rollback", 1), ("lockstep", 7)])
def test_a_key_shows_in_the_first_frame_or_after_the_input_delay(rig, model, steps):
    duel = Duel(rig, model, "net_ping 120").step(90)
    assert duel.steps_until_a_key_shows() == steps
    assert [each["input_delay"] for each in rig.report()["peers"]] == [steps - 1] * 2


@pytest.mark.slow
def test_rewinding_in_every_tick_changes_no_checksum(rig):
    """State that a step kept outside the saved state would show here at once."""
    duel = Duel(rig, "lockstep", seats=1).step(10)
    simulation, noted, rockets = duel.peers[0].simulation, duel.checksums[0], set()
    for _ in range(ticks(40)):
        duel.step(mash=True)
        rollback = simulation.roll_back(simulation.tick - 8)
        assert rollback.shown is not rollback.corrected
        for tick in range(simulation.tick - 7, simulation.tick + 1):
            assert checksum(simulation.states[tick], noted[tick - 1]) == noted[tick]
        rockets |= {(each.owner, each.fired_tick) for each in simulation.state.rockets}
    assert len(rockets) > 20
    assert duel.agreed_ticks() > ticks(40)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "link",
    [
        "netprofile mobile",
        "netprofile satellite; peer_delay 30; peer_maxRollback 30",
        "net_ping 2000; peer_delay 30",
        "net_ping 100; net_jitter 90; net_loss 50; net_burst 8; net_duplicate 30",
        "net_ping 80; net_loss 10; net_ordered 1",
        "net_ping 40; net_rate 1500",
    ],
)
def test_no_link_makes_the_peers_differ(rig, model, link):
    duel = Duel(rig, model, link).step(ticks(15), mash=True)
    assert duel.agreed_ticks() > ticks(3)
    assert not rig.err


def test_both_peers_play_the_game_that_their_commands_give_with_no_link(rig):
    duel = Duel(rig, "rollback", BAD_LINK).step(KEPT - 10, mash=True)
    first, second = duel.peers
    state = first.game.first_state()
    for commands in zip(first.own_input.after(0), second.own_input.after(0), strict=True):
        state = first.game.step(state, commands)
        if state.tick == first.simulation.confirmed:
            assert state == first.simulation.states[state.tick]
            assert state == second.simulation.states[state.tick]
    assert first.rollbacks > 5


def test_lockstep_never_predicts_and_stalls_when_its_delay_is_too_short(rig):
    duel = Duel(rig, "lockstep", "net_ping 200; peer_delay 2")
    for _ in range(120):
        duel.step(mash=True)
        assert all(each.simulation.tick == each.simulation.confirmed for each in duel.peers)
    assert max(duel.ticks()) < 60
    assert [each["rollbacks"] for each in rig.report()["peers"]] == [0, 0]


def test_players_who_change_nothing_cause_no_rollback(rig):
    duel = Duel(rig, "rollback", BAD_LINK).step(30)
    before = [each.rollbacks for each in duel.peers]
    assert [each.rollbacks for each in duel.step(120).peers] == before


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("way", ["up", "down", "both"])
def test_within_two_seconds_of_a_blackout_all_is_as_it_was(rig, model, way):
    duel = Duel(rig, model, "net_ping 120; peer_maxRollback 9").step(60)

    def standing():
        return [(it.simulation.tick - it.simulation.confirmed, it.input_delay) for it in duel.peers]

    before = standing()
    rig.run(f"net_faults {way}; net_loss 100")
    stopped = duel.step(40).ticks()
    assert duel.step(60).ticks() == stopped
    assert max(predicted for predicted, _ in standing()) == (9 if model == "rollback" else 0)
    rig.run("net_loss 0")
    duel.step(ticks(2))
    assert standing() == before
    start = duel.ticks()
    assert duel.step(30).ticks() == [each + 30 for each in start]
    assert abs(start[0] - start[1]) <= (0 if model == "rollback" else 2)
    duel.agreed_ticks()


def test_a_shot_that_is_tapped_in_a_stall_is_still_fired(rig):
    duel = Duel(rig, "lockstep", "net_ping 60").step(30)
    rig.run("net_loss 100; wait 20; +attack; -attack; wait 20; net_loss 0")
    assert [each.owner for each in duel.step(20).peers[1].simulation.state.rockets] == [0]


@pytest.mark.slow
def test_a_link_that_stays_dead_ends_the_duel_with_the_reason(rig):
    rig.run("net_loss 100; peerduel rollback; wait 1230")
    assert "timed out" in rig.err
    assert rig.report()["peers"] == []
    assert len(rig.run("net_loss 0; peerduel rollback; wait 5").report()["peers"]) == 2


@pytest.mark.parametrize("build", ["running", "rockets", "blasts"])
def test_another_build_desyncs_and_both_peers_find_out_from_their_packets(rig, build):
    duel = Duel(rig, "rollback", f"{BAD_LINK}; seat 2 peer_build {build}; aim 0").step(40)
    assert duel.agreed_ticks() > 30
    rig.run("+moveright; wait 15; +attack; -attack")
    first, second = duel.step(90).checksums
    differing = min(tick for tick in first if first[tick] != second.get(tick))
    for peer in rig.report()["peers"]:
        assert differing <= peer["desync"] <= differing + 30


def test_only_inputs_cross_and_a_full_packet_fits(rig):
    sizes = []
    rig.session.taps.listeners.append(
        lambda tap: sizes.append(len(tap.data)) if isinstance(tap, Datagram) else None
    )
    rig.run(f"{BAD_LINK}; peerduel rollback; +attack; wait 200; export d.csv")
    rows = list(csv.DictReader((rig.home / "d.csv").read_text().splitlines()))
    assert {row["direction"] for row in rows} == {"up", "down"}
    assert all(int(it["header_bytes"]) + int(it["input_bytes"]) == int(it["bytes"]) for it in rows)
    assert {row["contents"] for row in rows} == {"input moves"}
    assert max(sizes) < 60
    assert 6 * MAX_COMMANDS + max(sizes) < 1200  # a command takes 6 bytes at the most
    assert rig.report()["server"] is None


@pytest.mark.parametrize("own_tick", [65_530, 65_545])
def test_a_packet_is_read_rightly_when_its_ticks_have_passed_sixteen_bits(own_tick):
    progress = Progress(65_538, -3, 65_533, 0x7FFFFFFF)
    commands = [UserCommand(number, move_x=5) for number in range(65_534, 65_540)]
    reader = Reader(write_payload(progress, commands), own_tick)
    assert read_payload(reader) == (progress, commands)


def test_the_report_has_each_peers_last_second_and_the_measured_link(rig):
    assert rig.report()["peers"] == []
    report = rig.run(f"cl_seats 2; {BAD_LINK}; peerduel rollback; +back; wait 400").report()
    first, second = report["peers"]
    assert list(first["checksums"]) == [str(first["confirmed"] - n) for n in range(59, -1, -1)]
    shared = first["checksums"].keys() & second["checksums"].keys()
    assert len(shared) > 50
    assert all(first["checksums"][tick] == second["checksums"][tick] for tick in shared)
    assert (first["tick"], second["rollbacks"] > 0) == (report["tick"], True)
    for seat in report["seats"]:
        assert seat["net"]["ping_ms"] == pytest.approx(120, abs=5)
        assert seat["net"]["loss_down"] == pytest.approx(10, abs=4)
        assert [each["type"] for each in seat["entities"]] == ["player", "player"]


def test_one_seed_gives_one_duel(new_rig, tmp_path):
    def play(seed, home):
        rig = new_rig(tmp_path / home, seed=seed).run(f"{BAD_LINK}; peerduel rollback; wait 150")
        return rig.report()["peers"]

    assert play(1, "a") == play(1, "b") != play(2, "c")


def test_the_script_plays_a_peer_only_while_nobody_does(rig):
    duel = Duel(rig, "rollback", seats=1)
    start = duel.place(player=1)
    assert duel.step(30).place(player=1) != start
    rig.run("cl_seats 4")
    assert sorted(rig.session.seats.taken) == [1, 2]
    still = duel.step(40).place(player=1)
    assert duel.step(40).place(player=1) == still
    rig.run("cl_seats 1")
    assert duel.step(40).place(player=1) != still


@pytest.mark.slow
def test_the_script_beats_a_player_who_stands_still_and_the_duel_starts_again(rig):
    duel = Duel(rig, "rollback", BAD_LINK, seats=1)
    simulation = duel.peers[0].simulation
    rig.until(lambda: simulation.state.winner == 1, ticks(120))
    rig.until(lambda: simulation.state.winner is None)
    assert [(each.frags, each.health) for each in simulation.state.players] == [(0, HEALTH)] * 2


def test_a_wall_shelters_from_a_blast_and_two_who_die_together_both_score(rig):
    duel = Duel(rig, "lockstep")
    game, rules = duel.peers[0].game, DuelRules(running_duel(rig.session).world)
    idle = duel.peers[0].own_input.command_for(0)

    def after_a_shot(*places, health):
        players = (
            it._replace(move=it.move._replace(origin=it.move.origin._make(place)), health=health)
            for it, place in zip(rules.first_state().players, places, strict=True)
        )
        state = game.step(
            rules.first_state()._replace(players=tuple(players)), [idle._replace(buttons=1), idle]
        )
        for _ in range(10):
            state = game.step(state, [idle, idle])
        return [(each.health, each.frags) for each in state.players]

    shooter, sheltered = after_a_shot((120, 304), (210, 304), health=HEALTH)
    assert shooter[0] < HEALTH
    assert sheltered == (HEALTH, 0)
    assert after_a_shot((300, 224), (340, 224), health=5) == [(0, 1), (0, 1)]


def test_a_sound_is_played_once_though_its_tick_is_run_again(rig, monkeypatch):
    keys = []
    media = rig.session.seats.services.media
    monkeypatch.setattr(
        media, "play", lambda sound, offset=None, volume=1, key=None: keys.append(key)
    )
    duel = Duel(rig, "rollback", "net_ping 200; aim 270").step(20)
    rig.run("+attack; -attack")
    for step in range(40):
        rig.run(f"seat 2 aim {step}")  # so that peer 1 rolls back in every step
    assert duel.peers[0].rollbacks > 30
    names = [key[0] for key in keys if key]
    assert sorted(names) == ["explosion"] * 2 + ["fire_rocket"] * 2  # one from each peer
    assert len(set(filter(None, keys))) == 2  # which the mixer plays as one


def test_a_pause_stops_both_peers(rig):
    duel = Duel(rig, "rollback", BAD_LINK, seats=1).step(60)
    stopped = duel.rig.run("togglemenu") and duel.ticks()
    assert rig.step(200) and duel.ticks() == stopped
    rig.run("ui_closeAll")
    assert duel.step(30).ticks() == [each + 31 for each in stopped]
    assert not rig.err


def test_a_duel_and_a_match_take_each_others_place(room):
    rig = room()
    assert rig.run("peerduel LOCKSTEP; wait 5").report()["server"] is None
    report = rig.run("devmap room; wait 5").report()
    assert (report["peers"], len(report["seats"])) == ([], 1)
    assert rig.run("peerduel rollback; disconnect").report()["seats"] == []
    assert not rig.err


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("peerduel ggpo", "the models are lockstep and rollback"),
        ("say hello", "a duel has no server"),
        ("capture d", "a duel cannot be saved as a capture"),
        ("record d", "no live match to record"),
        ("weapon rail", "that needs a server"),
        ('xray 1; xray_compare "snaps 20" "snaps 30"', "side by side"),
        ("peer_build faster", "same, running, rockets"),
    ],
)
def test_what_a_duel_cannot_do_is_refused_and_it_goes_on(rig, text, error):
    tick = rig.run(f"peerduel rollback; wait 5; {text}").tick
    assert error in rig.err
    assert rig.step(5).tick == tick + 5
