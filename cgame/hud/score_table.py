"""The table of all players. It takes more columns, then smaller rows, until everyone fits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from cgame.hud import look
from engine.api import MAX_CLIENTS, Align, Canvas, Colour, Font, Rect, TextStyle, clamp
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team

if TYPE_CHECKING:
    from cgame.view import View

ROW, MIN_ROW = 27, 17  # the second only while another column can be had
COLUMN_WIDTH, MAX_COLUMNS, GAP = 400, 4, 8
HEADING = 32
FIGURE_WIDTH = 2.9  # in ems
MIN_NAME = 7  # ems: a narrower name would leave the lesser figures out


class Column(NamedTuple):
    title: str
    colour: Colour
    players: list[cs.PlayerInfo]


def _groups(view: View) -> list[Column]:
    strings = view.host.configstring
    everyone = [view.player(slot) for slot in range(MAX_CLIENTS) if strings(cs.CS_PLAYERS + slot)]
    everyone.sort(key=lambda it: (it.team is Team.SPECTATOR, -it.score.points, it.score.deaths))
    if not view.gametype.teams:
        return [Column("PLAYERS", look.TRIM, everyone)]
    groups = [
        Column(
            f"{team.upper()}  {score}",
            TEAM_COLOURS[team],
            [it for it in everyone if it.team is team],
        )
        for team, score in cs.read_team_scores(strings).items()
    ]
    for each in everyone:
        if each.team not in SIDES:
            min(groups, key=lambda group: len(group.players)).players.append(each)
    return groups


def _columns(groups: list[Column], rows: int) -> list[Column]:
    return [
        group._replace(players=group.players[first : first + rows])
        for group in groups
        for first in range(0, len(group.players) or 1, rows)
    ]


def draw_table(view: View, canvas: Canvas, room: Rect, pings: Mapping[int, int]) -> None:
    """From the top of `room`, and no larger than it."""
    groups, depth = _groups(view), room.height - HEADING
    rows = max(1, int(depth / MIN_ROW))
    while len(columns := _columns(groups, rows)) > MAX_COLUMNS:
        rows += 1
    while rows > 1 and len(evener := _columns(groups, rows - 1)) == len(columns):
        rows, columns = rows - 1, evener
    row = min(ROW, depth / rows)
    width = min(COLUMN_WIDTH, (room.width + GAP) / len(columns) - GAP)
    left = room.centre.x - (len(columns) * (width + GAP) - GAP) / 2
    for index, column in enumerate(columns):
        box = Rect(left + index * (width + GAP), room.y, width, HEADING + rows * row)
        _draw_column(view, canvas, box, row, column, pings)


def _figures(player: cs.PlayerInfo, pings: Mapping[int, int]) -> tuple[str, ...]:
    ping = "bot" if player.skill else str(pings.get(player.slot, "-"))
    if player.team is Team.SPECTATOR:
        return "spec", "", "", ping
    return str(player.score.points), str(player.score.frags), str(player.score.deaths), ping


def _draw_column(
    view: View, canvas: Canvas, box: Rect, row: float, column: Column, pings: Mapping[int, int]
) -> None:
    em = min(17, int(row * 0.82))
    step = FIGURE_WIDTH * em
    shown = int(clamp((box.width - MIN_NAME * em) // step, 1, 4))
    edges = [box.right - 8 - step * index for index in reversed(range(shown))]
    canvas.fill(box, look.INK, 0.92)
    canvas.gradient(box._replace(height=HEADING), column.colour, (0.55, 0.08))
    canvas.fill(box._replace(height=2), column.colour)
    canvas.text(column.title, (box.x + 10, box.y + HEADING / 2 + 1), look.bold(min(20, em + 3)))
    for label, x in zip(("SCORE", "FRAGS", "DIED", "PING"), edges, strict=False):
        canvas.text(
            label, (x, box.y + HEADING / 2 + 1), look.bold(em * 0.7, look.MUTED, Align.RIGHT)
        )
    for index, player in enumerate(column.players):
        line = Rect(box.x, box.y + HEADING + index * row, box.width, row)
        y, playing = line.centre.y, player.team is not Team.SPECTATOR
        if player.slot == view.viewed:
            canvas.fill(line, look.TRIM, 0.22)
        if playing:
            canvas.fill(Rect(line.x + 4, y - em / 2, 3, em), player.paint)
        style = TextStyle(em, look.BRIGHT if playing else look.MUTED, Font.BOLD)
        name = look.shortened(canvas, player.name, style, edges[0] - 2 * em - box.x - 12)
        canvas.text(name, (box.x + 12, y), style)
        for figure, x in zip(_figures(player, pings), edges, strict=False):
            colour = style.colour if x == edges[0] else look.MUTED
            canvas.text(figure, (x, y), TextStyle(em, colour, Font.BOLD, Align.RIGHT))
