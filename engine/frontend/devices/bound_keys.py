"""Running binds, so that each `+command` is ended by its `-command`, whatever happens between."""

from engine.common.console.language import Statement, parse
from engine.common.console.queue import CommandQueue, Source, When


class BoundKeys:
    def __init__(self, queue: CommandQueue) -> None:
        self._queue = queue
        self._owed: dict[tuple[int, str], tuple[Source, list[Statement]]] = {}  # by pad and key

    def press(self, pad: int, key: str, seat: int, text: str) -> None:
        self.release(pad, key)
        source, statements = Source(seat), list(parse(text))
        holds = [each.args[0][1:] for each in statements if each.args[0].startswith("+")]
        undo = [Statement((f"-{name}", key), 0) for name in holds]
        if waits := _waits_before_last_hold(statements):  # the key may come up before that is run
            undo += [*waits, *undo]
        self._owed[pad, key] = source, undo
        keyed = [
            each._replace(args=(*each.args, key)) if _is_bare_hold(each) else each
            for each in statements
        ]
        self._queue.add_statements(keyed, When.NOW if holds else When.APPEND, source)

    def release(self, pad: int, key: str) -> None:
        if owed := self._owed.pop((pad, key), None):
            source, statements = owed
            self._queue.add_statements(statements, When.NOW, source)

    def release_all(self, pads: bool) -> None:
        for pad, key in list(self._owed):
            if pads or not pad:
                self.release(pad, key)


def _is_bare_hold(statement: Statement) -> bool:
    return len(statement.args) == 1 and statement.args[0].startswith("+")


def _waits_before_last_hold(statements: list[Statement]) -> list[Statement]:
    last = max((n for n, each in enumerate(statements) if each.args[0].startswith("+")), default=0)
    return [each for each in statements[:last] if each.args[0].lower() == "wait"]
