"""The evening's wins, in a line along the top of the results and the podium."""

from engine.api import Canvas
from game.shared.configstrings import read_players
from ui import theme
from ui.interface import Interface

Y, GAP, MAX_PLAYERS = 24, 34, 6  # units, units, and how many are listed


def draw_wins(ui: Interface, canvas: Canvas) -> None:
    """It lists the seats' players, and anyone else who has won. Until one has, it draws nothing."""
    wins, ours = ui.evening.wins, [ui.host.slot(seat) for seat in ui.host.seats()]
    players = [it for it in read_players(ui.host.configstring) if it.slot in ours or wins(it.name)]
    players = sorted(players, key=lambda each: (-wins(each.name), each.slot))[:MAX_PLAYERS]
    if not (players and wins(players[0].name)):
        return
    cells = [("Wins so far", theme.LABEL)]
    cells += [
        (f"{wins(each.name)}  {each.name}", theme.HEADING._replace(colour=each.colour))
        for each in players
    ]
    room = canvas.size.x / len(cells) - GAP
    widths = [min(room, canvas.measure(*cell)) for cell in cells]
    x = (canvas.size.x - sum(widths) - GAP * (len(cells) - 1)) / 2
    canvas.fill(theme.whole(canvas)._replace(height=2 * Y), theme.INK, 0.95)
    for (text, style), width in zip(cells, widths, strict=True):
        theme.fit(canvas, text, (x, Y), style, width)
        x += width + GAP
