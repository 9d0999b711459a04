"""What a client takes from the map alone: pads, teleporters, flag bases, ambience and music."""

import math

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.effects import colours
from cgame.view import Part, View
from engine.api import Scene, Sprite, Track, Vec
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team

CULL_RADIUS = 40  # units
PULSE = 0.14  # radians a tick
SWIRL = 4  # degrees a tick
SWIRL_SYMMETRY = 120  # degrees after which the sprite looks the same


class PadsAndBases(Part):
    draws_for_server = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.bases: dict[Team, Vec] = {
            team: view.move_world.standing_room(placed.origin)
            for placed in view.world.level.find("flag")
            for team in SIDES
            if view.gametype.flags and placed.properties.get("team", "").strip().lower() == team
        }

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        image = self.view.media.image
        for team, origin in self.bases.items():
            scene.sprites.append(Sprite(image("flag_base"), origin, paint=TEAM_COLOURS[team]))
        for origin, _, velocity, exit in self.view.move_world.pads:
            if not on_screen(scene, origin, CULL_RADIUS):
                continue
            if exit is None:
                angle = velocity.angle_degrees
                pulse = 0.7 + 0.3 * math.sin(moment.time * PULSE)
                scene.sprites.append(Sprite(image("boost"), origin, angle))
                glow = Sprite(image("boost_glow"), origin, angle, 1, pulse, colours.BOOST)
            else:
                angle = -int(moment.time) * SWIRL % SWIRL_SYMMETRY
                scene.sprites.append(Sprite(image("teleporter"), origin))
                glow = Sprite(image("teleporter_swirl"), origin, angle, paint=colours.TELEPORT)
            scene.glows.append(glow)


class Soundtrack(Part):
    def think(self) -> None:
        view = self.view
        view.media.loop(Track.AMBIENCE, view.world.level.ambience)
        if view.match.stage is not cs.Stage.INTERMISSION:  # the ending is heard by itself
            view.media.loop(Track.MUSIC, "music_match")
