"""The server: it runs game's ticks, and keeps each client up to date."""
