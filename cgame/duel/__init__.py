"""The client's half of `peerduel`. No ordinary match uses it.

game/shared/duel.py has the rules, and engine/rivals/peers/ the netcode. Here, peer_game.py is what
the engine calls, view.py draws a state, and opponent.py plays when only one person does.
"""
