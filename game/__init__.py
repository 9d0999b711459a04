"""The server's rules: players, weapons, items, flags, modes and bots.

Where to start reading:

- entry_points.py is what the engine calls, and gives the order of things in a tick.
- match.py holds the state that all the rules act on: Match, GameEntity, Player and Avatar.
- user_commands.py moves a player, weapons/rocket.py is one whole shot, and combat.py does damage.
- module.py lists all the content, which is put on the registry of registry.py.

match.py imports only roster.py, targets.py, physics.py, referee.py, settings.py and shared/. All
the other files are built on it.
"""
