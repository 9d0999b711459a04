"""Running one user command: the server's side of a key press. Quake calls this ClientThink.

A player moves once for each command that arrives, and not once a tick. Its client has already run
the same command through the same `move`, so the two normally agree.
"""

from engine.api import ALT, USE, UserCommand, Vec
from game.entities.solids import smash
from game.entities.spectator import Spectator
from game.match import Avatar, Match, Player
from game.shared.movement import DASH_INTERVAL, move, only_turning
from game.shared.weapons import Weapon
from game.weapons.shot_tap import tap_shot


def run_user_command(match: Match, player: Player, command: UserCommand) -> None:
    """Move a player or a spectator by one command. People and bots both come through here."""
    if match.referee.state.frozen:
        command = only_turning(command)
    previous, player.command = player.command, command
    if match.referee.over:
        return
    if player.avatar:
        _move_avatar(player.avatar, command, previous)
    elif isinstance(player.spectator, Spectator):
        player.spectator.run_command(command, previous)


def _move_avatar(avatar: Avatar, command: UserCommand, previous: UserCommand) -> None:
    match = avatar.match
    before = avatar.state
    nearby = match.targets.around(avatar, before.reach)
    obstacles = [shape for each in nearby if (shape := each.obstacle)] if nearby else ()
    moved = move(before, command, match.move_world, obstacles)
    avatar.state = moved.state

    # The owner is sent its state after any input, even one that changed nothing here, because it
    # may have predicted a change. Only a player who is idle and at rest costs no bytes.
    if avatar.state != before or command != UserCommand(command.number, aim=previous.aim):
        avatar.changed()

    if nearby and (command.move_x or command.move_y):
        for each in nearby:
            each.bumped(avatar.origin, Vec(command.move_x, command.move_y))
    if moved.smashed:
        smash(nearby, moved, avatar.player)
    for kind, origin in moved.cues():
        avatar.cue(kind, origin)
    if moved.state.dash == DASH_INTERVAL:
        match.hooks.dashed(avatar)
    if moved.fired and avatar.alive:
        _fire(avatar, moved.fired, moved.alt)
    if pressed := command.buttons & ~previous.buttons:
        for button in (ALT, USE):
            if pressed & button and avatar.alive:
                match.hooks.pressed(avatar, button)


def _fire(avatar: Avatar, weapon: Weapon, alt: bool) -> None:
    """Make a shot. `move` has already taken the ammo and started the reload."""
    match = avatar.match
    avatar.drop_shield()
    avatar.player.shots += match.scoring
    match.make_noise(avatar.origin, avatar.player)
    tap_shot(avatar, weapon)
    if alt:
        match.hooks.alt_fired(avatar, weapon)
    elif not match.hooks.replaces_shot(avatar, weapon):
        match.registry.fire_functions[weapon.number](avatar)
        match.hooks.weapon_fired(avatar, weapon)
