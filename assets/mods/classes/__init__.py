"""Play as a scout, a soldier, a heavy or a sniper. B, or the pause menu, brings the choice back.

The choice is a cvar in the player's userinfo, which the menu sets and the server reads.
"""

from functools import partial
from typing import NamedTuple

from cgame.mod import CgameRegistry, ClientPlayer, Moment, Part
from engine.api import (
    Align,
    Canvas,
    Cvar,
    CvarFlag,
    Font,
    Rect,
    Scene,
    Sprite,
    TextStyle,
    Vec,
    When,
)
from game.mod import (
    GRENADES,
    NAILS,
    RAILGUN,
    ROCKETS,
    Attack,
    Avatar,
    GameRegistry,
    Hooks,
    Match,
    Mutator,
    Player,
    Target,
    Weapon,
)
from ui.mod import Button, Choice, Page, Row, UiRegistry

MOD_NAME = "Classes"


class Class(NamedTuple):
    weapon: Weapon
    health: int
    armor: int
    speed: float
    grip: float
    words: str


CLASSES = {
    "scout": Class(NAILS, 70, 0, 1.3, 1.3, "Fast and frail"),
    "soldier": Class(ROCKETS, 100, 25, 1, 1, "An all-rounder"),
    "heavy": Class(GRENADES, 130, 100, 0.8, 0.7, "Slow and tough"),
    "sniper": Class(RAILGUN, 80, 0, 1, 1, "Deadly from afar"),
}
PICK = Cvar("classes_pick", "", CvarFlag.SEAT | CvarFlag.USERINFO, "classes", "Your class.")
MUTATOR = Mutator(
    "classes",
    "Classes",
    "Each player is a scout, a soldier, a heavy or a sniper.",
    excludes=dict.fromkeys(("instagib", "randomweapons"), "both choose the weapon"),
)
COLUMN = "Class"


class Classes(Hooks):
    """A new choice applies from the next life, or at once if this one has yet to see a fight."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.unused: dict[Avatar, str] = {}  # the class of each life that may still change it

    def pick_of(self, player: Player) -> str:
        pick = player.userinfo.get(PICK.name, "")
        return pick if pick in CLASSES else list(CLASSES)[player.slot % len(CLASSES)]

    def spawned(self, avatar: Avatar) -> None:
        name = self.unused[avatar] = self.pick_of(avatar.player)
        kind = CLASSES[name]
        for each in CLASSES.values():
            avatar.take_weapon(each.weapon)
        avatar.give_weapon(ROCKETS)  # which never runs out for long
        avatar.give_weapon(kind.weapon)
        avatar.give_ammo(kind.weapon, kind.weapon.ammo)
        avatar.select_weapon(kind.weapon)
        avatar.health, avatar.armor = kind.health, kind.armor
        avatar.set_movement(self, kind.speed, kind.grip)
        self.match.players.set_column(avatar.player, COLUMN, name.title())

    def weapon_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        self.unused.pop(avatar, None)

    def damaged(self, victim: Target, attack: Attack) -> None:
        if isinstance(victim, Avatar):
            self.unused.pop(victim, None)

    def despawning(self, avatar: Avatar) -> None:
        self.unused.pop(avatar, None)

    def think(self) -> None:
        for avatar, name in list(self.unused.items()):
            if self.pick_of(avatar.player) != name:
                self.spawned(avatar)


def register_game(registry: GameRegistry) -> None:
    registry.mutator(MUTATOR, Classes)


class Badges(Part):
    """Shows each player's class at their shoulder, and asks a player who has never chosen."""

    def think(self) -> None:
        if not self.view.cvars.read(PICK.name):
            self.view.host.queue(f"{PICK.name} soldier; ui_open classes", When.NOW)

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        for player in self.view.find(ClientPlayer):
            if (name := self.view.player(player.slot).column(COLUMN).lower()) in CLASSES:
                image, alpha = self.view.media.image(f"class_{name}"), player.visibility
                place = player.position(moment) + Vec(24, 22)
                scene.sprites.append(Sprite(image, place, 0, 0.3, alpha * player.opacity))


def register_cgame(registry: CgameRegistry) -> None:
    registry.cvar(PICK)
    registry.mutator(MUTATOR, Badges)


CHOOSING_TIME = 10.0  # seconds without a change, after which the menu closes
NAME = TextStyle(24, (244, 250, 255), Font.BOLD, Align.CENTRE)
NOTE = TextStyle(18, (160, 178, 202), Font.REGULAR, Align.CENTRE)


class ClassMenu(Page):
    """A row for each seat, under the classes' cards. It pauses a local match, so it times out."""

    title = "Choose a class"
    width = 800
    space_above = 214
    seconds_left = CHOOSING_TIME

    def think(self, seconds: float) -> None:
        self.seconds_left -= seconds
        if self.seconds_left <= 0:
            self.close()

    def choose(self, seat: int, name: str) -> None:
        self.seconds_left = CHOOSING_TIME
        self.host.cvars.set(PICK.name, name, seat)

    def rows(self) -> list[Row]:
        cvars, names = self.host.cvars, {name: name.title() for name in CLASSES}
        rows: list[Row] = []
        for seat in self.host.seats():
            name, pick = cvars.read("name", seat), cvars.read(PICK.name, seat)
            rows.append(Choice(name, names, pick, partial(self.choose, seat)))
        return [*rows, Button("Fight", self.close, f"in {self.seconds_left:.0f} s")]

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        picks = [self.host.cvars.read(PICK.name, seat) for seat in self.host.seats()]
        width, image = rect.width / len(CLASSES), self.host.media.image
        for index, (name, kind) in enumerate(CLASSES.items()):
            card = Rect(rect.x + index * width, rect.y - 6, width, rect.height - 6).inset(5)
            canvas.fill(card, (34, 46, 66), 1 if name in picks else 0.4, 8)
            if name in picks:
                canvas.outline(card, (84, 214, 255), 2, radius=8)
            canvas.image(image(f"class_{name}"), (card.centre.x, card.y + 50), 76)
            canvas.text(name.title(), (card.centre.x, card.y + 108), NAME)
            canvas.text(kind.words, (card.centre.x, card.y + 136), NOTE)
            canvas.image(image(f"weapon_{kind.weapon.name}"), (card.centre.x, card.y + 171), 64)


def register_ui(registry: UiRegistry) -> None:
    registry.menu("classes", ClassMenu)
    registry.pause_menu_item("Class", "ui_open classes", "For the mutator Classes.")
