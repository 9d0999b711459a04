"""The numbers that both renderers light a scene by, so that it looks the same in each."""

OUT_OF_SIGHT = (100, 112, 142)  # multiplies the light on what the eye cannot see
LIGHT_STRENGTH = 0.8  # of full light, at the middle of a moving light
MAX_LIGHT_RADIUS = 1024  # units
GRAZE = 3.2  # units; a light this far inside a wall, as a blast may be, still shines out
# A beam, from the outside in: the part of its width, the brightness and the whiteness.
BEAM_LAYERS = (
    (2.6, 0.04, 0.0),
    (1.9, 0.1, 0.0),
    (1.3, 0.24, 0.0),
    (0.8, 0.5, 0.0),
    (0.25, 0.9, 0.4),
)
