"""The server's rules: players, weapons, items, flags, modes and bots.

Each line imports only those below it:

    module.py              what main.py loads: it lists all the content
    modes/, mutators/      they use only what mod.py offers to mods
    entry_points.py        what the engine calls, and the order of a tick: start reading here
    bots/, map_checks.py   players with no link; what a map must have
    user_commands.py       moves a player; commands/ has what else a player can send
    players/               spawning, leaving, stats and results
    entities/              one file for each entity type
    weapons/               one file for each weapon; rocket.py is one whole shot
    combat.py              damage and death; hook_chain.py calls the modes and mutators
    registry.py, mode.py   the tables that content is listed in; the base of the modes
    match.py               what all of those act on: Match, GameEntity, Player, Avatar, Hooks
    arena/, navigation/, referee.py, roster.py, settings.py: the parts of a Match
    bot_api.py             what a mod's bot is given, and answers
    shared/                what cgame and ui must agree on
"""
