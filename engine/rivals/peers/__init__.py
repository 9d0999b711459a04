"""Lockstep and rollback: two peers run the whole game, and send each other only their inputs.

Start at simulation.py, which has both models. input_queue.py keeps a player's commands and predicts
those that are late, time_sync.py keeps two clocks together, and packet.py is all that is sent.
peer.py joins those into one end of the link, and duel.py seats two of them at this machine.
"""
