"""The engine: it hosts the modules, and knows nothing of rockets, flags or menus."""
