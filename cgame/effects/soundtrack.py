"""The music of a match, and its map's ambience."""

from cgame.view import Part
from engine.api import Track
from game.shared import configstrings as cs


class Soundtrack(Part):
    def think(self) -> None:
        view = self.view
        view.media.loop(Track.AMBIENCE, view.world.level.ambience)
        if view.match.stage is not cs.Stage.INTERMISSION:  # the ending is heard by itself
            view.media.loop(Track.MUSIC, "music_match")
