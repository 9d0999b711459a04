"""The menus of lessons, and of demos and captures."""

from collections.abc import Sequence
from functools import partial

from engine.api import UserError
from ui.interface import Interface
from ui.page import Page
from ui.rows import Button, Row


class LessonsMenu(Page):
    title = "Lessons"
    width = 860

    def __init__(self, ui: Interface, seat: int) -> None:
        self._lessons = ui.host.xray.lessons()
        super().__init__(ui, seat)

    def subtitle(self) -> str:
        return "How the netcode works"

    def rows(self) -> Sequence[Row]:
        lessons = (
            Button(f"{number}   {title}", partial(self._start, number), help=summary)
            for number, title, summary in self._lessons
        )
        return [*lessons, Button("Back", self.back)]

    def _start(self, number: int) -> None:
        try:
            self.host.xray.start_lesson(number)
        except UserError as error:
            self.ui.show_message(self.seat, "Sorry", str(error))
        else:
            self.ui.close_all()


class DemosMenu(Page):
    title = "Demos"

    def __init__(self, ui: Interface, seat: int) -> None:
        self._names, self._captures = ui.host.xray.demos(), ui.host.xray.captures()
        super().__init__(ui, seat)

    def rows(self) -> Sequence[Row]:
        keys = "Space pauses, left and right seek, up and down change the speed."
        demos = [Button(name, partial(self._play, name), help=keys) for name in self._names]
        about = "A minute of a match and its packets, which opens in X-ray."
        demos += [
            Button(name, partial(self.ui.run, "playcapture", name), "capture", help=about)
            for name in self._captures
        ]
        advice = "There are none yet. The results screen can save a match's demo."
        return [*demos, Button("Back", self.back, help="" if demos else advice)]

    def _play(self, name: str) -> None:
        self.host.cvars.set("cl_demoSpeed", "1")
        self.host.run("playdemo", name)
