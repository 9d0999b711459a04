"""What a mod can do with shots, the spare buttons, movement and who is seen."""

import math

import pytest

import main
from cgame.mod import ClientPlayer, Part, Projectile
from engine.api import ALT, USE, Vec, heading
from game.mod import (
    AMMO,
    GRENADES,
    NAILS,
    RAILGUN,
    ROCKETS,
    Attack,
    DroppedItem,
    Flight,
    Grenade,
    Hitbox,
    Hooks,
    Item,
    Missile,
    Mutator,
    Nail,
    Rocket,
    weapon_item,
)
from tests.arenas import write_map

BAD_LINK = "net_ping 150; net_loss 10"


@pytest.fixture
def modules():
    return main.load_modules(())


@pytest.fixture
def play(new_rig, tmp_path, modules):
    """Starts a match with these hooks, and seat 2 to the right of seat 1."""

    def start(*hooks, before=""):
        for each in hooks:
            modules.game.registry.hooks(each)
        write_map(tmp_path)
        rig = new_rig(modules=modules).run(f"cl_seats 2; g_gametype 0; {before}; devmap room")
        return rig.place(1, 300, 300).place(2, 700, 300).run("aim 0; wait 30")

    return start


def missiles(rig):
    return [each for each in rig.match.entities if isinstance(each, Missile)]


def misses(rig):
    return rig.view().prediction.misses


def test_the_hooks_tell_the_story_of_a_shot_and_of_a_player(play):
    story = []

    class Teller(Hooks):
        def player_joined(self, player):
            story.append(("joined", player.slot))

        def player_left(self, player):
            story.append(("left", player.slot))

        def pressed(self, avatar, button):
            story.append(("pressed", button, avatar.buttons))

        def dashed(self, avatar):
            story.append("dashed")

        def weapon_fired(self, avatar, weapon):
            story.append(("fired", weapon.name, avatar.reload))

        def launched(self, shot):
            story.append(("launched", shot.shooter.slot))

        def damaged(self, victim, attack):
            story.append((round(attack.point.x), attack.direction, attack.splash, victim.radius))

        def struck(self, shot, target):
            story.append(("struck", target.player.slot))

    rig = play(Teller)
    rig.avatar(2).health = 200
    rig.fire(0).run("wait 30; +use; wait 5; +alt; wait 5; -use; -alt; +dash; wait 2; cl_seats 1")
    assert story == [
        *(("joined", 0), ("joined", 1), ("launched", 0), ("fired", "rocket", ROCKETS.reload)),
        *((700 - 14 - 3, (1, 0), False, 14), ("struck", 1)),
        *(("pressed", USE, USE), ("pressed", ALT, USE | ALT), "dashed", ("left", 1)),
    ]


def test_a_parry_and_a_blast_are_told_of(play):
    told = []

    class Teller(Hooks):
        def parried(self, avatar, rocket):
            told.append((avatar.player.slot, rocket.shooter.slot))
            rocket.strike(Vec(330, 300), None)

        def damaged(self, victim, attack):
            told.append((attack.point, attack.direction, attack.splash))

    play(Teller).fire(0).run("wait 12; seat 2 aim 180; seat 2 +dash; wait 20")
    assert told == [(1, 1), ((330, 300), (-1, 0), True)]


def test_a_replaced_shot_is_neither_made_nor_predicted(play, modules):
    class Nails(Hooks):
        def replaces_shot(self, avatar, weapon):
            Nail(avatar, aim=heading(90), origin=Vec(500, 100)).fire()
            return True

    class NoRocket(Part):
        def replaces_shot(self, shot):
            return True

    modules.cgame.registry.part(NoRocket)
    rig = play(Nails).fire(0).step(2)
    assert [(type(each), each.origin.x) for each in missiles(rig)] == [(Nail, 500)]
    shown = [each for each in rig.view().entities if isinstance(each, Projectile)]
    assert [each.weapon for each in shown] == [NAILS]


class Slugs(Hooks):
    """The launcher's other shot hits at once."""

    def __init__(self, match):
        super().__init__(match)
        match.retune(ROCKETS, alt_reload=20, alt_ammo=2)

    def alt_fired(self, avatar, weapon):
        for _, target in avatar.trace(avatar.origin + avatar.aim * 900):
            target.hurt(Attack(avatar.player, "slug", 1), Vec(0, 0))


@pytest.mark.slow
def test_the_other_shot_is_predicted_and_hits_what_the_screen_showed(play):
    rig = play(Slugs, before="net_ping 150")
    for way in ("back", "forward") * 3:
        rig.run(f"seat 2 +{way}; wait 30")
        view = rig.view()
        (enemy,) = (each for each in view.find(ClientPlayer) if each.slot == 1)
        aim = (enemy.position(view.now) - view.eye).angle_degrees
        rounds = rig.avatar().ammo(ROCKETS)
        rig.run(f"aim {aim}; +alt; -alt")
        assert view.prediction.state.rounds(ROCKETS.number) == rounds - 2
        assert rig.avatar().ammo(ROCKETS) == rounds, "the server has yet to hear of it"
        rig.run(f"wait 10; seat 2 -{way}")
    assert len(rig.events("hit", weapon="slug")) == 6
    assert not rig.events("spawn", type="rocket")


def test_a_weapon_with_no_other_shot_or_too_few_rounds_fires_none(play):
    rig = play(Slugs).run("give all; wait 2; weapon rail; wait 20; +alt; wait 5; -alt")
    assert rig.avatar().ammo(RAILGUN) == RAILGUN.max_ammo
    rig.avatar().give_ammo(ROCKETS, 1 - rig.avatar().ammo(ROCKETS))
    rig.run("weapon rocket; wait 20; +alt; wait 5")
    assert rig.avatar().ammo(ROCKETS) == 1


def test_the_reload_timer_can_be_set(play):
    rig = play()
    rig.avatar().reload = 1000
    assert rig.avatar().reload == 255
    rig.avatar().reload = 30
    assert not missiles(rig.run("+attack; wait 25"))
    assert missiles(rig.run("wait 8"))


@pytest.mark.slow
def test_factors_multiply_and_are_predicted(play):
    rig = play(before=BAD_LINK)
    rig.avatar().set_movement("haste", speed=1.5, fire_rate=2)
    rig.avatar().set_movement("legs", speed=0.9)
    rig.avatar().set_movement("legs", speed=0.4, grip=0.1)
    before = misses(rig.run("wait 40; aim 180"))
    rig.run("+back; wait 30")
    assert 60 < rig.avatar().velocity.y < 120, "a tenth of the usual 2,600 a second"
    rig.run("wait 30")
    assert rig.avatar().velocity == (0, 300 * 1.5 * 0.4)
    rig.run("-back; aim 0; +attack; wait 50")
    assert len(rig.events("spawn", type="rocket")) == 2
    assert misses(rig) == before


@pytest.mark.slow
def test_a_pull_is_predicted_and_seen_by_others_and_ends_at_a_teleport(play):
    rig = play(before=BAD_LINK)
    rig.avatar().pull(Vec(600, 500), 150)
    before = misses(rig.step(30))
    assert rig.avatar().velocity.length == pytest.approx(150, abs=1)
    assert [it.pull for it in rig.view(2).find(ClientPlayer) if it.slot == 0] == [((600, 500), 150)]
    rig.step(180)
    assert math.dist(rig.avatar().origin, (600, 500)) < 1
    assert misses(rig) == before
    assert rig.place(1, 200, 200).step(60).avatar().origin == (200, 200)


@pytest.mark.slow
@pytest.mark.parametrize(("mutators", "speed"), [("sprint", 600), ("", 300)])
def test_a_rule_of_movement_runs_on_both_ends_while_its_mutator_is_on(
    play, modules, mutators, speed
):
    def sprint(state, command, world):
        return state.scaled(speed=2) if command.buttons & USE else state

    mutator = Mutator("sprint", "Sprint", "")
    modules.game.registry.mutator(mutator, Hooks)
    for module in (modules.game, modules.cgame):
        module.registry.movement(sprint, mutator)
    rig = play(before=f'{BAD_LINK}; g_mutators "{mutators}"').place(1, 100, 500).step(30)
    before = misses(rig)
    assert rig.run("+moveright; +use; wait 40").avatar().velocity.x == speed
    assert rig.run("-use; wait 40").avatar().velocity.x == 300
    assert misses(rig) == before


def by_velocity(shot):
    shot.velocity = shot.velocity.rotated_degrees(3)


def by_flight(shot):
    shot.flight = Flight(shot.origin, shot.velocity.rotated_degrees(3), shot.match.world)
    shot.start_tick = shot.match.tick


@pytest.mark.parametrize(
    ("kind", "steer"),
    [(Rocket, by_velocity), (Rocket, by_flight), (Nail, by_velocity), (Grenade, by_velocity)],
)
def test_a_steered_shot_is_shown_where_the_server_had_it(play, kind, steer):
    path = {}

    class Curve(Hooks):
        def think(self):
            for shot in [each for each in self.match.entities if isinstance(each, kind)]:
                path[self.match.tick] = shot.origin
                if (self.match.tick - shot.fired_tick) % 2 == 0:
                    steer(shot)

    rig = play(Curve, before="seat 2 cl_interp 100")
    kind(rig.avatar(), aim=heading(-25)).fire()
    gaps = []
    for _ in range(24):
        view = rig.step().view(2)
        time = view.now.time
        for shot in view.find(Projectile) if int(time) in path and int(time) + 1 in path else ():
            true = path[int(time)].interpolate_to(path[int(time) + 1], time % 1)
            gaps.append(math.dist(shot.position(view.now), true))
    first, second, *_, before_last, last = path.values()
    assert (last - before_last).angle_degrees - (second - first).angle_degrees > 20
    assert len(gaps) > 8
    assert max(gaps) < 1


def test_a_hitbox_stops_shots_and_no_player_and_goes_with_its_entity(play):
    hits = []

    class Crust(Hitbox):
        def hurt(self, attack, direction):
            hits.append(attack.cause)

    rig = play()
    ammo = Item(rig.match, Vec(400, 300), AMMO)
    ammo.spawn()
    Crust(ammo, 20).spawn()
    rig.run("give all; wait 2; weapon nail; wait 20").fire(0).step(10)
    assert hits == ["nail"]
    assert rig.run("+moveright; wait 50; -moveright; wait 20").avatar().origin.x > 500
    assert rig.avatar().origin.y == 300
    ammo.destroy()
    rig.step().fire(180).step(10)
    assert hits == ["nail"]


def test_a_dropped_item_is_taken_once_and_not_until_its_dropper_has_stepped_off(play):
    rig, takers = play(), []
    dropped = DroppedItem(rig.match, rig.avatar().origin, weapon_item(RAILGUN), takers.append)
    dropped.spawn()
    assert rig.step(10).view().replicated[dropped.id].shown
    rig.run("+moveright; wait 20; -moveright; +moveleft; wait 40")
    assert takers == [rig.avatar()]
    assert not rig.avatar().has_weapon(RAILGUN)
    assert dropped.id not in rig.view().replicated


@pytest.mark.slow
def test_a_dropped_item_goes_after_half_a_minute(play):
    rig = play()
    (dropped := DroppedItem(rig.match, Vec(500, 500), AMMO)).spawn()
    rig.step(1790)
    assert dropped.alive
    rig.step(11)
    assert not dropped.alive


def test_the_end_of_the_servers_pull_leaves_one_that_a_rule_has_made(play):
    avatar = play().avatar()
    avatar.pull(Vec(10, 10), 100)
    avatar.state = avatar.state.pulled(Vec(20, 20), 700)
    avatar.pull(None)
    assert avatar.state.pull == ((20, 20), 700)
    avatar.pull(Vec(10, 10), 100)
    avatar.pull(None)
    assert avatar.state.pull is None


def test_hooks_that_are_not_on_are_not_found(play):
    match = play(Slugs).match
    assert (type(match.find(Slugs)), match.find(Hide)) == (Slugs, None)
    with pytest.raises(Exception, match=r"Hide is not a system .* match\.find"):
        match.system(Hide)


@pytest.mark.slow
def test_a_rewound_rail_says_where_on_the_body_it_struck(play):
    offsets = []

    class Teller(Hooks):
        def damaged(self, victim, attack):
            offsets.append(math.dist(attack.point, victim.origin) - victim.radius)

    view = (rig := play(Teller, before="net_ping 150")).view()
    rig.run("give all; wait 20; weapon rail; seat 2 +back; wait 40")
    (enemy,) = (each for each in view.find(ClientPlayer) if each.slot == 1)
    rig.fire((enemy.position(view.now) - view.eye).angle_degrees).step(20)
    assert offsets == [pytest.approx(3)], "a rail's own radius"


def test_a_grenade_takes_other_figures(play):
    rig = play()
    Grenade(rig.avatar(), GRENADES._replace(damage=7), origin=Vec(650, 300)).fire()
    assert [each["damage"] for each in rig.step(10).events("hit")] == [7]


class Hide(Hooks):
    on = False

    def may_see(self, viewer, avatar):
        return not self.on


@pytest.mark.slow
@pytest.mark.parametrize("model", ["csqc", "delta", "full"])
def test_a_hidden_player_is_not_sent_though_nobody_moves(play, model):
    rig = play(Hide, before=f"net_model {model}; {BAD_LINK}")

    def sent():
        return sorted(each.slot for each in rig.step(60).view().find(ClientPlayer))

    assert sent() == [0, 1]
    rig.match.system(Hide).on = True
    assert sent() == [0]
    rig.match.system(Hide).on = False
    assert sent() == [0, 1]


@pytest.mark.slow
def test_a_bot_does_not_see_the_hidden_and_holds_the_buttons_that_it_is_given(play):
    class Advice(Hooks):
        def bot_buttons(self, avatar, enemy):
            return USE if enemy else 0

    rig = play(Hide, Advice).run("god; seat 2 god")
    rig.match.system(Hide).on = True
    bot = rig.run("addbot Bo 5").match.players[2]
    bot.avatar.warp(Vec(500, 400))
    assert not rig.step(90).events("spawn", type="rocket")
    rig.match.system(Hide).on = False
    bot.avatar.warp(Vec(500, 400))
    rig.until(lambda: bot.avatar.buttons & USE, limit=60)


def test_a_column_reaches_every_client_and_holds_only_text_that_can(play):
    rig = play()
    rig.match.players.set_column(rig.player(2), "Credits", 12)
    assert rig.step(2).view().player(1).column("Credits") == "12"
    assert rig.view().player(0).column("Credits") == ""
    with pytest.raises(Exception, match="the column Class cannot hold"):
        rig.match.players.set_column(rig.player(2), "Class", "a;b")


def test_sixteen_weapons_can_be_carried_and_gone_through(play, modules):
    for number in range(5, 17):
        weapon = NAILS._replace(name=f"nail{number}", number=number)
        modules.game.registry.weapon(weapon, lambda shooter: Nail(shooter).fire())
        modules.cgame.registry.weapon(weapon)
    rig = play().run("give all; wait 2; weapprev; wait 20")
    assert rig.avatar().weapon.name == "nail16"
    assert [it.weapon.name for it in rig.view(2).find(ClientPlayer) if it.slot == 0] == ["nail16"]
    assert rig.view().prediction.state == rig.avatar().state
    assert rig.run("weapnext; wait 20").avatar().weapon == ROCKETS


@pytest.mark.parametrize(
    ("look_up", "reason"),
    [
        (lambda match: match.players[9], "there is no player in slot 9"),
        (lambda match: match.weapons["rail"], "no weapon has the number 'rail'"),
        (lambda match: match.cvars["fraglimit"], "cvars.read takes a name"),
        (lambda match: match.mode.scores[match.players[0].team], "only the red and the blue"),
        (lambda match: match.retune(NAILS._replace(name="bow", number=9)), "bow is not registered"),
    ],
)
def test_a_failed_look_up_says_why(play, look_up, reason):
    with pytest.raises(Exception, match=reason):
        look_up(play().match)
