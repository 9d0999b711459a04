"""The three interfaces."""
