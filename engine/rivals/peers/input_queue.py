"""One player's commands, by the tick that each is for."""

from engine.common.usercmd import UserCommand


class InputQueue:
    """It has every command up to `newest`, and predicts the later ones."""

    def __init__(self) -> None:
        self.newest = 0
        self.first_wrong: int | None = None  # the first tick whose prediction has proved wrong
        self._commands = {0: UserCommand()}
        self._predicted: dict[int, UserCommand] = {}

    def add(self, command: UserCommand) -> None:
        """A command that is not the next is ignored: it is a repeat, or will be repeated."""
        tick = command.number
        if tick != self.newest + 1:
            return
        self.newest = tick
        self._commands[tick] = command
        if self._predicted.pop(tick, command) != command and self.first_wrong is None:
            self.first_wrong = tick

    def command_for(self, tick: int) -> UserCommand:
        """The prediction is that the player goes on doing what they were last known to do."""
        if tick <= self.newest:
            return self._commands[tick]
        self._predicted[tick] = self._commands[self.newest]._replace(number=tick)
        return self._predicted[tick]

    def after(self, tick: int) -> list[UserCommand]:
        return [self._commands[each] for each in range(tick + 1, self.newest + 1)]

    def forget(self, tick: int) -> None:
        self._commands.pop(tick, None)
