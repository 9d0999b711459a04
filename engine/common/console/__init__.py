"""The console: commands, cvars, binds and the saved config. Quake has these in cmd.c and cvar.c.

language.py splits text into statements, queue.py decides when each one runs, and shell.py finds
the command, cvar or alias that it names. The console's screen is in engine/frontend/console.py.
"""
