"""The server: slots, the tick, and keeping each client up to date."""
