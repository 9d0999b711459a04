"""Packets, and the ways that they travel."""
