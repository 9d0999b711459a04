"""The client side of the engine, and the only part that imports pygame."""
