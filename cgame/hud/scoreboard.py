"""The table of all players, shown while `+scores` is held.

Scores come from configstrings. Pings do not: while the table is up, it sends the client command
`score` every two seconds, and the server answers with `pings`.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from cgame.clock import Moment
from cgame.entities.flag import ClientFlag
from cgame.hud import layout
from cgame.hud.element import HudElement, parse_numbers
from cgame.view import HudPlace, View
from engine.api import (
    MAX_CLIENTS,
    Align,
    Call,
    Canvas,
    Font,
    Rect,
    TextStyle,
    Vec,
    command,
    theme,
    ticks,
)
from game.shared import configstrings as cs
from game.shared.map_preview import draw_map
from game.shared.score_table import ScoreLine, ScoreTable, TableLook, player_tables
from game.shared.teams import TEAM_COLOURS

REFRESH = ticks(2)  # between requests for pings
ROW, MIN_ROW = 27, 17  # heights. Rows go below MIN_ROW only when there are MAX_COLUMNS
COLUMN_WIDTH, MAX_COLUMNS, GAP = 400, 4, 8
HEADING = 32
TITLES = ("SCORE", "FRAGS", "DIED", "PING")
MAX_EM = 17  # the size of the text
CELL_WIDTH, CELL_GAP, TITLE_SIZE = 2.9, 0.7, 0.7  # in ems
MIN_NAME = 7  # ems. To leave this for the name, cells are dropped from the right
TABLE_SHARE = 0.42  # of the overview's height
FLAG_SIZE = 34


class Scoreboard(HudElement):
    hud_place = HudPlace.EACH_SEAT

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.keys: set[str] = set()  # those that are holding `+scores` down
        self.pings: dict[int, int] = {}
        self._next_request = 0.0

    def think(self) -> None:
        if self.keys and self.view.now.time >= self._next_request:
            self._next_request = self.view.now.time + REFRESH
            self.view.host.send_command("score")

    def read_pings(self, args: Sequence[str]) -> None:
        rows = (parse_numbers(each, 2) for each in args[:MAX_CLIENTS])
        self.pings = {row[0]: row[1] for row in rows if row}

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.keys:
            width, height = canvas.size
            top = layout.TOP_BAR + 4
            room = Rect(layout.MARGIN, top, width - 2 * layout.MARGIN, height - top - layout.MARGIN)
            _draw_scores(self.view, canvas, room, self.view.viewed_slot, self.pings)


def _draw_scores(
    view: View, canvas: Canvas, room: Rect, viewed: int | None, pings: Mapping[int, int]
) -> None:
    """Draw from the top of `room`. Add columns, and then shrink the rows, until everyone fits."""
    players = sorted(view.connected_players(), key=lambda it: (-it.score.points, it.score.deaths))
    shown_pings = {it.slot: "bot" if it.skill else str(pings.get(it.slot, "-")) for it in players}
    tables = player_tables(players, view.gametype.teams, TITLES, shown_pings, [viewed])
    tables = _with_mods_columns(tables, players)
    widths = _cell_widths(canvas, tables)
    depth = room.height - HEADING
    rows = max(1, int(depth / MIN_ROW))
    while len(columns := _split(tables, rows)) > MAX_COLUMNS:
        rows += 1
    while rows > 1 and len(evener := _split(tables, rows - 1)) == len(columns):
        rows, columns = rows - 1, evener
    row = min(ROW, depth / rows)
    wanted = COLUMN_WIDTH + (sum(widths) - len(TITLES) * CELL_WIDTH) * MAX_EM
    width = min(wanted, (room.width + GAP) / len(columns) - GAP)
    left = room.centre.x - (len(columns) * (width + GAP) - GAP) / 2
    for index, column in enumerate(columns):
        box = Rect(left + index * (width + GAP), room.y, width, HEADING + rows * row)
        _draw_column(view, canvas, box, row, column, widths)


def _with_mods_columns(
    tables: list[ScoreTable], players: Sequence[cs.PlayerInfo]
) -> list[ScoreTable]:
    """Put them straight after the score, so that they are the last to be dropped for room."""
    titles = list(dict.fromkeys(title for each in players for title, _ in each.columns))
    values = {each.name: [each.column(title) for title in titles] for each in players}

    def widened(line: ScoreLine) -> ScoreLine:
        return line._replace(figures=(line.figures[0], *values[line.name], *line.figures[1:]))

    headings = TITLES[0], *map(str.upper, titles), *TITLES[1:]
    return [each._replace(titles=headings, lines=[*map(widened, each.lines)]) for each in tables]


def _cell_widths(canvas: Canvas, tables: list[ScoreTable]) -> list[float]:
    """In ems. A mod's column is as wide as its title and its values need."""
    titles = tables[0].titles
    widths = [CELL_WIDTH] * len(titles)
    for index in range(1, 1 + len(titles) - len(TITLES)):
        values = (str(line.figures[index]) for each in tables for line in each.lines)
        widest = max(canvas.measure(each, theme.bold(MAX_EM)) for each in values)
        widest = max(widest, canvas.measure(titles[index], theme.bold(MAX_EM * TITLE_SIZE)))
        widths[index] = widest / MAX_EM + CELL_GAP
    return widths


def _split(tables: list[ScoreTable], rows: int) -> list[ScoreTable]:
    """Cut each table into columns of at most this many rows."""
    return [it.part(first, rows) for it in tables for first in range(0, len(it.lines) or 1, rows)]


def _draw_column(
    view: View, canvas: Canvas, box: Rect, pitch: float, table: ScoreTable, widths: list[float]
) -> None:
    em = min(MAX_EM, int(pitch * 0.82))
    ends = list(accumulate(widths))
    ends = [each for each in ends if (each + MIN_NAME) * em <= box.width] or ends[:1]
    edges = [box.right - 8 - (ends[-1] - each) * em for each in ends]
    colour = TEAM_COLOURS.get(table.team, theme.TRIM)
    team_score = cs.read_team_scores(view.host.configstring).get(table.team)
    heading = "PLAYERS" if team_score is None else f"{table.team.upper()}  {team_score}"
    y = box.y + HEADING / 2 + 1
    canvas.fill(box, theme.INK, 0.92)
    canvas.gradient(box._replace(height=HEADING), colour, (0.55, 0.08))
    canvas.fill(box._replace(height=2), colour)
    canvas.text(heading, (box.x + 10, y), theme.bold(min(20, em + 3)))
    bright = TextStyle(em, theme.BRIGHT, Font.BOLD)
    pale = bright._replace(colour=theme.PALE)

    def draw_name(row: Rect, line: ScoreLine) -> None:
        if line.marked:
            canvas.fill(row, theme.TRIM, 0.22)
        if line.playing:
            canvas.fill(Rect(row.x + 4, row.centre.y - em / 2, 3, em), line.colour)
        style = bright if line.playing else pale
        name = theme.shortened(canvas, line.name, style, edges[0] - 2 * em - row.x - 12)
        canvas.text(name, (row.x + 12, row.centre.y), style)

    title = theme.bold(em * TITLE_SIZE, theme.PALE, Align.RIGHT)
    look = TableLook(edges, y, title, theme.right(bright), theme.right(pale))
    table.draw(canvas, box._replace(y=box.y + HEADING, height=pitch), look, draw_name)


def draw_overview(view: View, whole: Canvas) -> None:
    """The scores and a map, for a part of a split screen that no seat has.

    The map shows flags but no players, because opponents share this screen.
    """
    canvas = whole.fitted(*layout.HUD_SIZE)
    level = view.world.level
    canvas.fill(theme.whole(canvas), theme.INK)
    room = theme.whole(canvas).inset(layout.MARGIN)
    table = room._replace(height=room.height * TABLE_SHARE)
    _draw_scores(view, canvas, table, None, {})
    top = table.bottom + layout.MARGIN
    picture = draw_map(canvas, level, room._replace(y=top, height=room.bottom - top))
    for flag in view.find(ClientFlag):
        at = Vec(picture.x, picture.y) + flag.position(view.now) * (picture.width / level.size.x)
        canvas.image(view.media.image(f"flag_{flag.team}"), at, FLAG_SIZE)


@command("+scores [KEY]", "Hold to see the scoreboard.")
def show_scores(view: View, call: Call) -> None:
    view.part(Scoreboard).keys.add(call.arg(1))


@command("-scores [KEY]", "End +scores.")
def hide_scores(view: View, call: Call) -> None:
    board = view.part(Scoreboard)
    board.keys = board.keys - {call.arg(1), ""} if call.arg(1) else set()
