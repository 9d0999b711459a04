"""The server's rules: players, weapons, items, flags, modes and bots."""
