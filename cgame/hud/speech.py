"""What a named opponent says to everybody, in a bubble at its fighter.

A bubble must not give away an enemy who is out of sight. So it is then at the side of the view,
over the speaker's portrait.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cgame.clock import Moment
from cgame.entities.player import ClientPlayer
from cgame.hud import layout
from cgame.hud.element import HudElement, fade_alpha
from cgame.hud.messages import MessageArea
from cgame.view import View
from engine.api import Canvas, Rect, Vec, closed, one_line, theme, ticks
from game.shared.configstrings import PlayerInfo
from game.shared.names import MAX_CHAT
from game.shared.portraits import draw_bubble, draw_portrait

SHOW_TIME = ticks(3)
ABOVE = 40  # map units from the fighter's middle to the bubble's tip
TEXT_SIZE, PORTRAIT = 13, 58  # units
PORTRAIT_Y = 0.62  # a share of the view's height


@dataclass
class Remark:
    speaker: PlayerInfo
    text: str
    ends: float  # a tick
    body: ClientPlayer | None = None  # it is kept when it dies, so the bubble stays where it fell


class SpeechBubble(HudElement):
    """Opponents speak one at a time, so it holds only the latest remark."""

    _remark: Remark | None = None

    def show(self, speaker: PlayerInfo, text: str) -> None:
        """What is said in the countdown stays until play has begun."""
        view = self.view
        ends = max(view.now.time + SHOW_TIME, view.match.ends if view.match.frozen else 0)
        self._remark = Remark(speaker, one_line(text[:MAX_CHAT]), ends)
        view.host.print(f"{closed(speaker.name)}: {self._remark.text}")
        view.play("chat", key=text)
        self.think()

    def think(self) -> None:
        if not (remark := self._remark):
            return
        if remark.ends <= self.view.now.time:
            self._remark = None
        elif not (remark.body and remark.body.visibility):
            bodies = (it for it in self.view.entities if isinstance(it, ClientPlayer))
            remark.body = next((it for it in bodies if it.slot == remark.speaker.slot), None)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not (remark := self._remark):
            return
        speaker = self.view.player(remark.speaker.slot)
        alpha = fade_alpha(remark.ends, moment)
        if not (tip := self._over_fighter(canvas, remark, moment)):
            foot = Vec(layout.MARGIN + PORTRAIT / 2, canvas.size.y * PORTRAIT_Y)
            theme.backing(canvas, Rect(layout.MARGIN, foot.y - PORTRAIT, PORTRAIT, PORTRAIT))
            fighter = remark.speaker.fighter
            draw_portrait(canvas, self.view.media, fighter, speaker.paint, foot, PORTRAIT, alpha)
            tip = foot - (0, PORTRAIT)
        draw_bubble(canvas, remark.text, tip, TEXT_SIZE, speaker.paint, alpha)

    def _over_fighter(self, canvas: Canvas, remark: Remark, moment: Moment) -> Vec | None:
        """None unless the fighter can be seen."""
        body = remark.body
        if not (body and body.drawn_at):
            return None
        tip = Vec(*self.view.projection.project(body.position(moment) - (0, ABOVE)))
        return tip if theme.whole(canvas).contains(tip) else None


def on_chat(view: View, args: Sequence[str]) -> None:
    """The server command `chat CHANNEL NAME TEXT`."""
    if len(args) == 3 and args[0] == "all":
        for player in view.connected_players():
            if player.opponent and player.name == args[1]:
                view.part(SpeechBubble).show(player, args[2])
                return
    view.part(MessageArea).chat(args)
