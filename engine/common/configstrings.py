"""The configstring indexes that the engine itself gives a meaning."""

CONFIGSTRINGS = 1024
MAX_CONFIGSTRING = 8192  # characters

CS_SERVERINFO = 0
CS_SYSTEMINFO = 1
CS_MESSAGE = 3  # the map's title
CS_MOTD = 4

MAX_CLIENTS = 64
