"""cgame: what one client makes of the server's messages, and shows to its player.

Each line imports only those below it:

    module.py              what main.py loads
    modes/, mod.py         the clients' halves of the modes; what they and mods are offered
    client_game.py         the entry points that the engine calls: start reading here
    multiseat/, drawing.py drawing a frame for several seats, and for one
    hud/                   a class for each thing on the HUD
    command_builder.py     turns a seat's controls into user commands
    entities/              one file for each entity type
    registry.py, shots.py  the tables that content is listed in; one's own shots, predicted
    effects/               explosions, particles and the like, which the server never hears of
    controlled.py          the entities that clients steer: one predicted, the rest interpolated
    projectile.py          the base of rockets, nails and grenades; solids.py, of doors and panes
    view.py                the state that all of those share, and their two base classes
    prediction.py, interpolation.py, camera.py, clock.py, settings.py

Two stand apart, for the lessons: classic.py puts old faults back into rockets, and duel/ is the
game that two peers play with no server.
"""
