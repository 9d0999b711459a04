"""What each seat's keys do."""

from collections.abc import Mapping

from engine.common.console.cvars import MAX_VALUE, SEATS
from engine.common.console.keys import key_name
from engine.common.console.language import quotable
from engine.common.errors import UserError


class Binds:
    def __init__(self) -> None:
        self._seats: dict[int, dict[str, str]] = {seat: {} for seat in SEATS}

    def of(self, seat: int) -> Mapping[str, str]:
        return self._seats[seat]

    def bind(self, seat: int, key: str, text: str) -> None:
        """Bind a key; with no text, unbind it."""
        key = key_name(key)
        check_script(text, "a bind")
        if text:
            self._seats[seat][key] = text
        else:
            self._seats[seat].pop(key, None)

    def clear(self, seat: int) -> None:
        self._seats[seat].clear()


def check_script(text: str, what: str) -> None:
    """Refuse what the saved config could not give back."""
    if not quotable(text):
        raise UserError(f'{what} cannot hold " or a line break')
    if len(text) > MAX_VALUE:
        raise UserError(f"{what} cannot hold more than {MAX_VALUE} characters")
