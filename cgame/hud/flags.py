"""The flags' icons and arrows, and the sounds of one being taken, dropped, returned or captured.

The icons follow the flag-status configstring and nothing else. The sounds follow the server command
`flag`.
"""

from collections.abc import Iterator, Sequence

from cgame.clock import Moment
from cgame.effects.ring import sparkle
from cgame.effects.scenery import PadsAndBases
from cgame.entities.flag import ClientFlag
from cgame.hud.arrows import draw_arrow
from cgame.hud.callouts import Callouts
from cgame.hud.centre_print import CentrePrint
from cgame.hud.element import HudElement
from cgame.hud.labels import NoticeRow, draw_notice
from cgame.view import HudPlace, View
from engine.api import (
    Align,
    Canvas,
    Media,
    Rect,
    SegmentFilter,
    SegmentKind,
    Sheet,
    ShownEffect,
    theme,
)
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team

OFFSET, Y, SIZE = 130, 31, 38  # from the middle of the top of the view
SUFFIXES = {
    cs.FlagStatus.AT_BASE: "",
    cs.FlagStatus.TAKEN: "_taken",
    cs.FlagStatus.DROPPED: "_dropped",
}
PANEL = 46
SOUNDS = {
    "took": "flag_taken",
    "dropped": "flag_dropped",
    "returned": "flag_returned",
    "captured": "flag_captured",
}
CAPTURE_RING = 120  # map units
CARRYING = theme.bold(18, theme.WARNING, Align.CENTRE)


class FlagIcons(HudElement):
    hud_place = HudPlace.WINDOW

    @property
    def icons(self) -> dict[Team, str]:
        status = cs.read_flag_status(self.view.host.configstring)
        return {team: f"flag_{team}{SUFFIXES[each]}" for team, each in status.items()}

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        canvas.kept(_paint, self.view.media, tuple(self.icons.items()))

    def clickable_effects(self) -> Iterator[ShownEffect]:
        projection, status = self.view.projection, self.view.host.configstring(cs.CS_FLAG_STATUS)
        cause = SegmentFilter(SegmentKind.RELIABLE, f"cs {cs.CS_FLAG_STATUS}")
        for team in self.icons:
            at = projection.on_map((projection.middle.x + _offset(team), Y))
            radius = PANEL * 0.6 / projection.zoom
            yield ShownEffect("flag icon", at, at, radius, cause, text=status)


def _offset(team: Team) -> float:
    return -OFFSET if team is Team.RED else OFFSET


def _paint(sheet: Sheet, media: Media, icons: tuple[tuple[Team, str], ...]) -> None:
    for team, icon in icons:
        x = sheet.size.x / 2 + _offset(team)
        theme.backing(sheet, Rect(x - PANEL / 2, Y - PANEL / 2, PANEL, PANEL))
        sheet.image(media.image(icon), (x, Y), SIZE)


class FlagArrows(HudElement):
    """To each flag, and to one's base while its flag is away."""

    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, viewed = self.view, self.view.viewed_slot
        if not view.gametype.flags or viewed is None:
            return
        own, bases = view.player(viewed).team, view.part(PadsAndBases).bases
        for flag in view.find(ClientFlag):
            colour = TEAM_COLOURS[flag.team]
            if flag.carrier != viewed:
                draw_arrow(view, canvas, flag.position(moment), colour, f"flag_{flag.team}")
            if flag.team is own and not flag.home and own in bases:
                draw_arrow(view, canvas, bases[own], colour, f"emblem_{own}")


class CarrierNotice(HudElement):
    """It tells the viewed player that they have the flag, for as long as they do.

    A shared screen has no place for that, so there it is a callout.
    """

    hud_place = HudPlace.OWN_VIEW
    _carrying = _own_is_home = False

    def think(self) -> None:
        view, viewed = self.view, self.view.viewed_slot
        if not view.gametype.flags or viewed is None:
            return
        flags, before = view.find(ClientFlag), self._carrying
        self._carrying = any(flag.carrier == viewed for flag in flags)
        self._own_is_home = any(flag.home for flag in flags)
        if self._carrying and not before and view.camera_rig.fixed:
            view.part(Callouts).show("You have the flag")

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self._carrying and self.view.viewed_slot == self.view.host.slot:
            task = "Take it home" if self._own_is_home else "Get yours back"
            text = f"You have the flag. ^7{task}"
            draw_notice(self.view, canvas, NoticeRow.STATE, text, CARRYING)


def on_flag_command(view: View, args: Sequence[str]) -> None:
    """`flag WHAT TEAM`: what has happened, and to which team's flag. It follows its `cp`."""
    if len(args) != 2 or args[0] not in SOUNDS or args[1] not in SIDES:
        return
    view.play(SOUNDS[args[0]], key=args[1])
    view.part(CentrePrint).keep(args[1])
    scorers = Team(args[1]).opponent
    if args[0] == "captured" and (base := view.part(PadsAndBases).bases.get(scorers)):
        sparkle(view, base, CAPTURE_RING, TEAM_COLOURS[scorers])
