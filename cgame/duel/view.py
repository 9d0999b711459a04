"""Draws one step of a duel. It keeps nothing of its own, so a rollback leaves nothing to undo.

Smoke, sparks and the walk of the legs are all worked out from the state.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cgame.camera import add_light
from cgame.effects import explosion
from cgame.effects.colours import FIRE
from cgame.effects.player_model import BODY_TURN, GRIP, LEG_FRAMES, LEG_TURN, OWN_RING
from cgame.entities import rocket as rocket_look
from cgame.settings import EFFECTS, FLASHES
from engine.api import (
    TICK,
    ZERO,
    Align,
    CameraOverride,
    Canvas,
    Cvars,
    DrawnEntity,
    Level,
    Media,
    Particles,
    PeerStatus,
    PredictionReport,
    Rect,
    Scene,
    ShownEffect,
    Sprite,
    TextStyle,
    Vec,
    heading,
    theme,
    ticks,
)
from game.shared.duel import AFTERGLOW, FRAG_LIMIT, HEALTH, DuelState, Rocket
from game.shared.rocket import LIGHT_RADIUS
from game.shared.teams import PLAYER_COLOURS, marking_of

COLOURS = PLAYER_COLOURS["orange"], PLAYER_COLOURS["cyan"]
HUD_SIZE = (640, 600)  # units, at the least
LOW_HUD_SIZE, LOW = (640, 360), 2  # for a view that is over twice as wide as it is high
NOTICED_STALL = ticks(0.25)  # a shorter one is not announced
PUFFS = 2  # of smoke, for each tick of a flight
SPARKS = np.array([heading(turn * 137.5, 0.35 + turn % 5 / 7) for turn in range(20)])
METER = Vec(40, 5)  # units, of the health over a player


@dataclass
class DuelView:
    """Implements `InspectedView`. The camera stands still, over the middle of the map."""

    level: Level
    cvars: Cvars
    media: Media
    player: int
    before: DuelState
    state: DuelState
    status: PeerStatus
    pointer: Vec | None  # the mouse, from the middle of the map
    last_camera: CameraOverride | None = None

    def camera(self, fraction: float) -> Vec:
        return self.level.size / 2

    def place_of(self, slot: int, fraction: float) -> Vec | None:
        old, new = self.before.players[slot], self.state.players[slot]
        respawned = not old.alive or self.before.winner != self.state.winner
        start = new.move.origin if respawned else old.move.origin
        return start.interpolate_to(new.move.origin, fraction) if new.alive else None

    def drawn(self, fraction: float) -> Iterator[DrawnEntity]:
        for slot in range(len(COLOURS)):
            if (origin := self.place_of(slot, fraction)) is not None:
                yield DrawnEntity(slot + 1, "player", origin)
        for rocket in self.state.rockets:
            if rocket.burst_tick is None:
                number = len(COLOURS) * (rocket.fired_tick + 1) + rocket.owner + 1
                yield DrawnEntity(number, "rocket", self._place(rocket, fraction))

    def prediction_report(self) -> PredictionReport:
        return PredictionReport(self.place_of(self.player, 1), 0, 0, 0, ZERO, ())

    def clickable_effects(self) -> tuple[ShownEffect, ...]:
        """No packet tells of an explosion."""
        return ()

    def draw(self, canvas: Canvas, fraction: float, override: CameraOverride | None = None) -> None:
        centre, span, hud = override or CameraOverride.whole_map(canvas, self.level, hud=True)
        scene = Scene(self.level, centre, span, None, int(self.cvars.number(EFFECTS.name)))
        scene.time = self._time(fraction) * TICK
        for slot in range(len(COLOURS)):
            self._draw_player(scene, slot, fraction)
        for rocket in self.state.rockets:
            self._draw_rocket(scene, rocket, fraction)
        canvas.scene(scene)
        zoom = canvas.zoom(span)
        self.last_camera = CameraOverride(centre, canvas.size / zoom, hud)
        for slot, player in enumerate(self.state.players):
            if (origin := self.place_of(slot, fraction)) is not None:
                corner = canvas.size / 2 + (origin - centre - (METER.x / 2, 36)) * zoom
                box = Rect(*corner, *(METER * zoom))
                theme.meter(canvas, box, player.health / HEALTH, COLOURS[slot])
        if hud and self.pointer is not None:
            at = canvas.size / 2 + (self.camera(fraction) + self.pointer - centre) * zoom
            canvas.image(self.media.image("crosshair"), at, 30 * zoom, paint=COLOURS[self.player])
        if hud:
            low = canvas.size.x > LOW * canvas.size.y
            self._draw_hud(canvas.fitted(*(LOW_HUD_SIZE if low else HUD_SIZE)))

    def _time(self, fraction: float) -> float:
        """In ticks. It stands still in a stall."""
        return self.before.tick + (self.state.tick - self.before.tick) * fraction

    def _place(self, rocket: Rocket, fraction: float) -> Vec:
        return rocket.origin - rocket.velocity * (self.state.tick - self._time(fraction)) * TICK

    def _draw_player(self, scene: Scene, slot: int, fraction: float) -> None:
        player, paint, image = self.state.players[slot], COLOURS[slot], self.media.image
        if (origin := self.place_of(slot, fraction)) is None:
            scene.sprites.append(Sprite(image("corpse"), player.move.origin, paint=paint))
            return
        velocity = player.move.velocity
        angle = round(player.aim / BODY_TURN) * BODY_TURN
        stride = self.state.tick // 4 % LEG_FRAMES if velocity else 0
        walking = round(velocity.angle_degrees / LEG_TURN) * LEG_TURN if velocity else angle
        body = image("body_free")
        scene.sprites.append(Sprite(image(marking_of(paint)), origin, paint=paint))
        if slot == self.player:
            alpha = 0.25 if player.move.dash else 0.7  # it is bright while a dash is ready
            scene.sprites.append(Sprite(image("ring"), origin, 0, OWN_RING, alpha))
        scene.sprites += (
            Sprite(image(f"legs_{stride}"), origin, walking),
            Sprite(image("weapon_rocket"), origin + heading(player.aim, GRIP), angle),
            Sprite(body, origin, angle, paint=paint),
        )
        for back in (1, 2, 3) if player.move.dashing else ():
            after_image = origin - velocity * TICK * back
            scene.glows.append(Sprite(body, after_image, angle, 1, 0.4 / back, paint))

    def _draw_rocket(self, scene: Scene, rocket: Rocket, fraction: float) -> None:
        image, angle = self.media.image, rocket.velocity.angle_degrees
        flashes, now = self.cvars.number(FLASHES.name), self._time(fraction)
        origin = rocket.origin if rocket.burst_tick else self._place(rocket, fraction)
        self._draw_smoke(scene, rocket, origin, now)
        if rocket.burst_tick is None:
            if now - rocket.fired_tick >= rocket_look.IN_BARREL:
                scene.sprites.append(Sprite(image("rocket"), origin, angle))
                tail = origin - heading(angle, rocket_look.TAIL)
                scene.glows.append(Sprite(image("flame"), tail, angle))
                add_light(scene, origin, LIGHT_RADIUS, FIRE, rocket_look.LIGHT_STRENGTH * flashes)
        elif (spent := max(0, now - rocket.burst_tick) / explosion.DURATION) < 1:
            frame = max(int(spent * explosion.FRAMES), 0 if flashes else explosion.FIRST_DULL)
            scene.sprites.append(Sprite(image(f"explosion_{frame}"), origin))
            add_light(scene, origin, explosion.LIGHT_RADIUS, FIRE, (1 - spent) * flashes)
            kind, left = explosion.SPARKS, np.full(len(SPARKS), 1 - spent)
            places = SPARKS * kind.reach * (1 - (1 - spent) ** 3) + origin
            sizes = kind.sizes[1] + left * (kind.sizes[0] - kind.sizes[1])
            scene.sparks.append(Particles(image(kind.image), kind.paint, places, sizes, left))

    def _draw_smoke(self, scene: Scene, rocket: Rocket, end: Vec, now: float) -> None:
        kind, step = rocket_look.SMOKE, rocket.velocity * TICK
        flown = ((end - rocket.start).length - rocket_look.TAIL) / step.length
        laid = np.arange(rocket_look.IN_BARREL, flown, 1 / PUFFS)  # the rocket's age, at each puff
        left = np.clip(1 - (now - rocket.fired_tick - laid) / AFTERGLOW, 0, 1)
        sizes = kind.sizes[1] - left * (kind.sizes[1] - kind.sizes[0])
        places, alphas = np.outer(laid, step) + rocket.start, left * left * kind.alpha
        if len(laid):
            scene.smoke.append(
                Particles(self.media.image(kind.image), kind.paint, places, sizes, alphas)
            )

    def _draw_hud(self, canvas: Canvas) -> None:
        middle, height = canvas.size.x / 2, canvas.size.y
        model, delay, stalled, desync = self.status
        theme.backing(canvas, Rect(middle - 150, 8, 300, 40))
        canvas.text(f"to {FRAG_LIMIT}", (middle, 28), theme.bold(16, theme.PALE, Align.CENTRE))
        for slot, (side, align) in enumerate(((-1, Align.LEFT), (1, Align.RIGHT))):
            name = "You" if slot == self.player else f"Peer {slot + 1}"
            canvas.text(name, (middle + side * 138, 28), theme.bold(19, COLOURS[slot], align))
            frags = str(self.state.players[slot].frags)
            canvas.text(frags, (middle + side * 48, 28), theme.bold(30, align=Align.CENTRE))
        facts = f"Peer {self.player + 1}, {model}: input delay {delay * TICK * 1000:.0f} ms"
        _announce(canvas, facts, height - 22, theme.bold(17, theme.TEXT))
        if desync is not None:
            words = f"Desync: the checksums of tick {desync} differ"
            _announce(canvas, words, 72, theme.bold(20, theme.DANGER))
        if stalled >= NOTICED_STALL:
            words = f"Waiting for peer {2 - self.player}"
            _announce(canvas, words, height / 2, theme.bold(28, theme.WARNING))
        elif (winner := self.state.winner) is not None:
            words = "You win" if winner == self.player else f"Peer {winner + 1} wins"
            _announce(canvas, words, height / 2, theme.bold(44, COLOURS[winner]))


def _announce(canvas: Canvas, words: str, y: float, style: TextStyle) -> None:
    width, height = canvas.measure(words, style) + 28, style.size * 1.7
    theme.backing(canvas, Rect((canvas.size.x - width) / 2, y - height / 2, width, height))
    canvas.text(words, (canvas.size.x / 2, y), theme.centred(style))
