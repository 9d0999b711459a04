"""The console: its language, the one queue, commands, cvars, binds and the saved config."""
