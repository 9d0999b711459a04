"""Path-finding, for bots and for anything else that walks.

grid.py turns a map into nodes. distance_field.py finds each node's distance from one goal, so that
a route is a walk to ever nearer nodes. navigator.py shares those fields among all the bots.
"""
