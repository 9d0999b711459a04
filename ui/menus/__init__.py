"""One file for each menu."""
