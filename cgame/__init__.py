"""cgame: what one client makes of the server's messages, and shows to its player.

Each line imports only those below it:

    module.py, mod.py      what main.py loads, and what mods are offered
    client_game.py         the entry points that the engine calls: start reading here
    hud/                   one file for each thing on the HUD
    command_builder.py     turns a seat's controls into user commands
    entities/              one file for each entity type
    registry.py, shots.py  the tables that content is listed in; one's own shots, predicted
    effects/               explosions, particles and the like, which the server never hears of
    controlled.py          the entities that clients steer: one predicted, the rest interpolated
    projectile.py          the base of rockets, nails and grenades
    view.py                the state that all of those share, and their two base classes
    prediction.py, interpolation.py, camera.py, clock.py, culling.py, settings.py

classic.py stands apart: it puts old faults back into rockets, for the lessons.
"""
