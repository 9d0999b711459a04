"""What a client adds by itself, unknown to the server: explosions, particles and debris."""
