"""The renderers, which turn what cgame and ui draw into pixels."""
