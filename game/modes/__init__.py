"""The kinds of match."""
