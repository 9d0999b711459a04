"""The front end: the window, devices, audio and renderer through which people use a session."""
