"""The seeker, a slow rocket that chases the nearest enemy, and warns them that it is coming.

It is a whole weapon: its messages, its server's half and its client's half.
"""

from dataclasses import dataclass

from cgame.mod import CgameRegistry, Explosion, Moment, Part, Projectile
from engine import api
from engine.api import AUTO, Byte, Canvas, Light, Point, Scene, Sprite, Tick, Vec, Velocity
from game.mod import Avatar, Flight, GameRegistry, Hooks, Impact, Mutator, Player, Rocket, Weapon

MOD_NAME = "Homing rocket"

# What both ends must agree on.


@dataclass(frozen=True)
class Course:
    """A straight stretch of the flight. It is the whole state, so any earlier one may be lost."""

    origin: Point
    velocity: Velocity
    start_tick: Tick
    fired_tick: Tick
    quarry: Byte | None = None  # the slot of the player that it is chasing


SEEKER = api.EntityType("seeker", AUTO, update=Course, removal=Impact, reach=300)
LOCKED = api.Stat("locked", AUTO, int)
LAUNCHER = Weapon("seeker", AUTO, "Seeker", 70, 5, max_ammo=15, damage=80, speed=420, splash=100)
SEEKERS = Mutator(
    "homing",
    "Homing rockets",
    "Everybody starts with five homing rockets.",
    excludes=dict.fromkeys(("instagib", "randomweapons"), "both choose the weapon"),
)
AGILITY = api.Cvar("g_seekerTurn", "14", api.CvarFlag.TRACKED, "seeker", "Degrees a turn.", (0, 90))
TURN_EVERY = 6  # ticks
FUEL = 240  # ticks, after which it flies straight


# The server's half: a rocket that changes course, and is sent again each time.


class Seeker(Rocket):
    type = SEEKER
    quarry: Avatar | None = None

    def send(self, viewer: int | None) -> Course:
        slot = self.quarry.player.slot if self.quarry else None
        return Course(self.flight.origin, self.velocity, self.start_tick, self.fired_tick, slot)

    def think(self) -> None:
        super().think()  # fly along `flight`, and explode on anything in the way
        if self.alive and (self.match.tick - self.fired_tick) % TURN_EVERY == 0:
            before, self.quarry = self.quarry, self._nearest_enemy()
            if self.quarry:
                most = self.match.cvars[AGILITY].value
                wanted = (self.quarry.origin - self.origin).angle_degrees
                swing = api.clamp(api.turn(self.velocity.angle_degrees, wanted), -most, most)
                self.velocity = self.velocity.rotated_degrees(swing)  # which starts a new `flight`
            if self.quarry is not before:
                self.changed()

    def _nearest_enemy(self) -> Avatar | None:
        if self.match.tick - self.fired_tick >= FUEL:
            return None
        enemies = [
            each
            for each in self.match.avatars()
            if each.stops(self.shooter) and self.match.collision.sees(self.origin, each.origin)
        ]
        return min(enemies, key=lambda it: (it.origin - self.origin).length, default=None)


def seekers_after(player: Player) -> int:
    """The value of the stat LOCKED: how many seekers are chasing this player."""
    avatar = player.avatar
    entities = avatar.match.entities if avatar else ()
    return sum(isinstance(each, Seeker) and each.quarry is avatar for each in entities)


class Armoury(Hooks):
    def spawned(self, avatar: Avatar) -> None:
        avatar.give_weapon(LAUNCHER)
        avatar.select_weapon(LAUNCHER)


def register_game(registry: GameRegistry) -> None:
    registry.cvar(AGILITY)
    registry.entity_type(SEEKER)
    registry.stat(LOCKED, seekers_after)
    registry.weapon(LAUNCHER, lambda shooter: Seeker(shooter, LAUNCHER).fire())
    registry.mutator(SEEKERS, Armoury)


# The client's half: fly each course when the clock reaches it, and explode on removal.


class ClientSeeker(Projectile):
    courses: tuple[tuple[int, Flight], ...] = ()  # (start tick, flight), newest first

    def launch(self, message: Course) -> None:
        """Called for each update. Old courses are kept, as the view runs a little in the past."""
        flight = Flight(message.origin, message.velocity, self.view.world)
        self.courses = ((message.start_tick, flight), *self.courses[:8])

    def flown(self, tick: float) -> Vec:
        """Where it is at this tick, on the newest course that had begun by then."""
        start, flight = next((it for it in self.courses if it[0] <= tick), self.courses[-1])
        return flight.at(tick - start)

    def burst(self, impact: Impact, late: float) -> None:
        """Called once, when the server has destroyed it."""
        Explosion(self.view, self.id, impact.origin, late)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) > 3:  # by then it is clear of its shooter
            origin, angle = self.position(moment), self.courses[0][1].velocity.angle_degrees
            scene.sprites.append(Sprite(self.view.media.image("seeker"), origin, angle))
            scene.lights.append(Light(origin, 200, (230, 110, 255)))


class LockWarning(Part):
    """A HUD element that blinks while a seeker is chasing this player."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if self.view.host.stat(LOCKED):
            style = api.TextStyle(34, (255, 200, 60), api.Font.BOLD, api.Align.CENTRE, shadow=True)
            blink = 1 if moment.time % 20 < 12 else 0.4
            canvas.text("LOCK-ON", (canvas.size.x / 2, canvas.size.y * 0.7), style, blink)


def register_cgame(registry: CgameRegistry) -> None:
    registry.entity_type(SEEKER, ClientSeeker)
    registry.stat(LOCKED)
    registry.weapon(LAUNCHER)
    registry.part(LockWarning)
