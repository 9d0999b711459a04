"""The server's rules: players, weapons, items, flags, modes and bots.

Where to start reading:

- entry_points.py is what the engine calls, and gives the order of things in a tick.
- match.py holds what all the rules act on: Match, GameEntity, Player, Avatar, Hooks.
- user_commands.py moves a player, weapons/rocket.py is one whole shot, and combat.py does damage.
- mode.py is the base of the modes. modes/ and mutators/ use only what mod.py offers to mods.
- module.py lists all the content, which is put on the registry of registry.py.

match.py imports only the parts that a Match is made of, such as roster.py and referee.py. All the
other files are built on it.
"""
