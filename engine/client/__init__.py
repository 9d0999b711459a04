"""The network client: a seat's connection, its copy of the match, and demos. It draws nothing."""
