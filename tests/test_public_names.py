"""Every name of tests/fixtures/names.txt is documented, and is called in a running match.

A call's arguments are made up from its signature, so a new name needs no new test: at most, a row
in `subjects` for its class, or in `samples` for a parameter. What calls do is tested elsewhere.
"""

import enum
import inspect
import re
from types import SimpleNamespace

import pytest

import main
from engine.common.console.queue import Source
from game.bots.mod_bot import ModBot
from game.shared.rocket import RocketUpdate
from modtest import HeadlessGame
from tests import reference
from tests.arenas import thing, write_map

P = SimpleNamespace(**reference.public())
CLASSES = [name for name in reference.promised() if inspect.isclass(getattr(P, name, None))]
WRAPPERS = ("Annotated", "Optional", "Union")
MODS = [main.ROOT / "assets" / "mods" / each for each in ("homing", "piston", "cloak")]


def all_entries():
    for _, entry, members in reference.entries():
        yield entry.name, entry
        yield from ((f"{entry.name}.{each.name}", each) for each in members or ())


@pytest.mark.slow
def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run: python -m tests.reference"


def test_all_that_is_offered_is_promised():
    for module in reference.MODULES[1:]:  # engine.api also has what only the three modules use
        offered = set(__import__(module, fromlist=["_"]).__all__)
        assert offered == set(reference.promised()[module]), f"list them in {reference.NAMES}"
    groups = {*reference.MODULES, *CLASSES, "command", "cvar", "menu", "stat"}
    assert not set(reference.promised()) - groups, "export these classes from a public module"


@pytest.mark.slow
def test_every_type_that_a_public_name_takes_or_gives_is_public():
    hidden = {(key, it) for key, each in all_entries() for it in each.own_types()}
    hidden = {(key, it) for key, it in hidden if not hasattr(P, it)}
    assert not hidden, "export the type, list it in names.txt, and run: python -m tests.reference"


def test_every_class_and_call_has_a_docstring_and_every_attribute_a_type():
    for key, each in all_entries():
        assert each.signature, f"annotate {key}, and run: python -m tests.reference"
        is_field = "." in key and not re.match(r"\w+\(", each.signature)
        assert each.summary or is_field, f"describe {key}, and run: python -m tests.reference"


def nothing(*args):
    return 0


def subjects(rig):
    """How to get a live object of each class. Any other is made by calling the class."""
    match, view, spot = rig.match, rig.view(), P.Vec(600, 400)

    def find(things, kind):
        def found():
            return next((each for each in things if isinstance(each, kind)), None)

        return rig.until(found) and found()

    def rocket():
        made = P.Rocket(rig.avatar(2), aim=P.Vec(-1, 0))
        made.fire()
        return made

    def projectile():
        rocket()
        return find(view.entities, P.Projectile)

    def flag():
        rig.place(2, 100, 540).place(2, 900, 300)
        return next(each for each in match.entities if getattr(each, "team", "") == "red")

    # fmt: off
    return {
        "Match": lambda: match, "View": lambda: view, "Avatar": rig.avatar, "Player": rig.player,
        "GameEntity": rocket, "Rocket": rocket, "Target": rig.avatar, "Flag": flag,
        "Missile": rocket, "MoveState": lambda: rig.avatar().state, "Pull": lambda: P.Pull(spot, 1),
        "BotView": lambda: ModBot(match, nothing)._view(rig.avatar()),
        "Seen": lambda: P.Seen("test", spot),
        "ClientRocket": lambda: rocket() and find(view.entities, P.ClientRocket),
        "UserCommand": lambda: rig.player().command,
        "ClientPlayer": lambda: find(view.entities, P.ClientPlayer),
        "SolidEntity": lambda: find(match.entities, P.SolidEntity),
        "ClientSolid": lambda: find(view.entities, P.ClientSolid),
        "ClientEntity": lambda: P.ClientEntity(view), "Projectile": projectile,
        "Monster": lambda: find(match.entities, P.Monster),
        "ClientMonster": lambda: find(view.entities, P.ClientMonster),
        "Mode": lambda: match.mode, "System": lambda: match.mode, "Roster": lambda: match.players,
        "Navigator": lambda: match.navigator, "Score": lambda: rig.player().score,
        "GameHost": lambda: match.host, "Entities": lambda: match.host.entities,
        "CgameHost": lambda: view.host, "UiHost": lambda: rig.engine.frontend.ui.host,
        "Cvars": lambda: match.cvars, "CvarCopy": lambda: match.cvars[match.registry.cvars[0]],
        "World": lambda: match.world, "Level": lambda: match.world.level,
        "MapObject": lambda: match.world.level.objects[0], "Collision": lambda: match.collision,
        "Hit": lambda: match.collision.trace(spot, P.Vec(-50, 400)), "Media": lambda: view.media,
        "Moment": lambda: view.now, "PlayerInfo": lambda: view.player(0),
        "Schedule": lambda: view.schedule, "ScreenProjection": lambda: view.projection,
        "Scene": lambda: P.Scene(match.world.level, spot, spot, None),
        "Sheet": rig.engine.frontend.video.renderer.canvas,
        "Canvas": rig.engine.frontend.video.renderer.canvas,
        "Call": lambda: P.Call(("test", "1"), nothing, Source()),
        "Upgrade": lambda: match.upgrades["split"](match, rig.player(), 1),
        "Page": lambda: rig.run("ui_open sound").engine.frontend.ui.stack[-1],
        "GameRegistry": P.GameRegistry, "CgameRegistry": P.CgameRegistry,
        "UiRegistry": P.UiRegistry, "HeadlessGame": lambda: rig,
    }
    # fmt: on


def samples(rig, key):
    """A value for each parameter, by `Class.call parameter`, `Class parameter`, name or type."""
    match, view, player = rig.match, rig.view(), rig.player(2)
    schema, spot = match.registry.schema, P.Vec(600, 400)
    event = P.EventType("test", 50, P.Nothing)
    cue, gem = schema.events[1], P.ItemKind("quad", 64, "Gem", "hit", 5)
    # fmt: off
    return {
        "int": 1, "float": 1.0, "str": "test", "bool": True, "Any": None, "Vec": spot,
        "Point": spot, "Tick": 1, "colour": P.WHITE, "Rect": P.Rect(1, 1, 50, 50),
        "TextStyle": P.TextStyle(12), "Image": view.media.image("ring"),
        "Match": match, "View": view, "World": match.world,
        "Level": match.world.level, "Player": player, "RosterEntry": player, "P": player,
        "Avatar": player.avatar, "Target": player.avatar, "Team": P.Team.RED, "Duty": P.Duty.ROAM,
        "Weapon": P.NAILS, "Attack": P.Attack(player, "test", 5), "Stage": P.Stage.PLAY,
        "Moment": view.now, "Scene": P.Scene(match.world.level, spot, spot, None),
        "Canvas": rig.engine.frontend.video.renderer.canvas(), "DrawMask": P.DrawMask.VIEW,
        "Reason": P.Reason.OUT_OF_VIEW, "Impact": P.Impact(spot, 1), "Tuning": P.Tuning("test", 1),
        "Lead": P.Lead("Red", 1, [player]), "Box": P.Box(spot, P.Vec(9, 9)), "ItemKind": gem,
        "Cvar": match.registry.cvars[0], "CvarFlag": P.CvarFlag.NONE, "Stat": schema.stats[128],
        "Gametype": P.Gametype(20, "Test", ""), "Mutator": P.Mutator("test", "Test", ""),
        "Command": P.command("test", "")(nothing), "Callable": nothing, "MenuFactory": P.Page,
        "EntityType": P.EntityType("test", 50, P.Nothing, P.Nothing), "EventType": event,
        "Sequence": (), "Iterable": (), "Mapping": {}, "V": 1, "type": P.Nothing,
        "paint": P.WHITE, "Canvas paint": nothing, "tuple": spot, "ndarray": None,
        "sound": "hit", "icon": "ring", "points": [(0, 0), (9, 0), (9, 9)], "number": 50,
        "direction": P.Vec(1, 0), "holds": int, "rules": P.Mode, "part": P.Part, "parts": P.Part,
        "Missile": P.Rocket(player.avatar), "GameEntity": player.avatar, "Score": P.Score(1),
        "object": None,
        "Roster call": P.Call(("test",), nothing, Source(), slot=0),
        "DroppedItem kind": P.AMMO,
        "GameHost.index_of name": "cloak slots", "Shot": P.Shot(P.NAILS, spot, spot, 1),
        "Hooks": P.Hooks(match), "Controls": P.Controls(),
        "kinds": type("Test", (P.Upgrade,), {"name": "test", "title": "", "help": ""}),
        "Mode points": 1, "Media name": "ring", "Media.sound name": "hit",
        "Media sound": view.media.sound("hit"),
        "Entities event": cue, "Entities message": cue.layout.message(0, 0),
        "Match kind": P.Mode, "View.part kind": type(next(iter(view.parts()))),
        "View.find kind": P.ClientEntity, "GameHost index": 800, "GameHost args": "print",
        "GameHost.queue text": "echo", "CgameHost.queue text": "echo", "UiHost text": "echo",
        "CgameHost args": "score", "UiHost args": "echo", "HeadlessGame.run text": "echo",
        "HeadlessGame done": lambda: True, "HeadlessGame x": 300, "HeadlessGame y": 300,
        "HeadlessGame home": rig.home, "Item kind": next(iter(match.registry.items)),
        "Projectile message": RocketUpdate(spot, spot, 1),
    }
    # fmt: on


def call(rig, key, function):
    """Call it with a sample for each parameter that has no default."""
    values, arguments = samples(rig, key), []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            annotation = re.sub(r"[\w.]*\.|<\w+ |ForwardRef", "", str(parameter.annotation))
            words = [it for it in re.findall(r"\w+", annotation) if it not in WRAPPERS]
            keys = [f"{key} {name}", f"{key.partition('.')[0]} {name}", name, *words[:1]]
            found = [values[each] for each in keys if each in values]
            if parameter.kind is not parameter.VAR_POSITIONAL:
                assert found, f"add a row to `samples` for {name} of {key}: {annotation}"
            arguments += found[:1]
    return function(*arguments)


@pytest.fixture
def rig(new_rig, tmp_path):
    write_map(tmp_path, thing("piston", 300, 200, 32, 32))
    return new_rig(mods=tuple(MODS), size=(320, 180))


@pytest.mark.slow
def test_every_public_call_can_be_made_in_a_match(rig):
    def start(name):
        mode = 7 if "Monster" in name else 4
        if not rig.session.server.map or rig.match.gametype.number != mode or not rig.match.scoring:
            rig.run(f"cl_seats 2; g_gametype {mode}; devmap room")
        rig.engine.frontend.ui.close_all()
        rig.until(lambda: rig.avatar(1) and rig.avatar(2))

    for name, thing_ in vars(P).items():
        if inspect.isfunction(thing_):
            start(name)
            call(rig, name, thing_)
    for name in CLASSES:
        kind = getattr(P, name)
        for member in reference.promised()[name]:
            key = f"{name}.{member}"
            start(name)
            if issubclass(kind, enum.Enum):
                assert kind[member] is not None if member.isupper() else getattr(kind.RED, member)
            elif key in ("HeadlessGame.__init__", "HeadlessGame.close"):
                call(rig, name, HeadlessGame).close()
            elif member == "__init__":
                assert isinstance(call(rig, name, kind), kind)
            else:
                subject = subjects(rig).get(name, lambda: call(rig, name, kind))()  # noqa: B023
                if inspect.ismethod(value := getattr(subject, member)):
                    call(rig, key, value)
                    assert not rig.step().err, key
    assert not rig.run("wait 30; screenshot").err


@pytest.mark.slow
def test_every_promised_command_cvar_menu_and_stat_answers(rig):
    promised = reference.promised()
    rig.run("devmap room")
    assert set(promised["stat"]) <= set(rig.report()["seats"][0]["stats"])
    for name in promised["cvar"]:
        assert f'{name} is "' in rig.run(name).out
    for name in promised["menu"]:
        assert not rig.run(f"ui_open {name}; wait; ui_closeAll").err
    # With no arguments, each runs or says how it is used. `localservers` would reach the network.
    for name in sorted(set(promised["command"]) - {"localservers"}, key=lambda it: it == "quit"):
        if not rig.session.server.map:
            rig.run("devmap room")
        rig.run(f"{name}; ui_closeAll")
    assert "unknown command" not in rig.err and rig.shell.commands.find("localservers")
    assert rig.engine.session.exit_code == 0
