"""The keyboard, the mouse and the pads, and whose seat each one steers."""
