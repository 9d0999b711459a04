"""The ui module: the menus, and X-ray's screens.

Start at interface.py, which the engine calls. Most menus are a `Page` (page.py) of rows (rows.py),
and module.py lists them all. A menu acts only by setting cvars and running console commands.
"""
