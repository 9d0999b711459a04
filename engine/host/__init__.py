"""The host: the engine loop, and the session that steps a server and its local clients."""
