"""How far apart two colours look, with full colour vision and with each kind of dichromacy."""

import numpy as np

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "full": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
# From linear RGB to CIE XYZ, with white scaled to 1, 1, 1.
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def seen(colours, vision):
    """sRGB colours, along the last axis, as linear RGB that shows what this vision sees."""
    rgb = np.asarray(colours) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)


def differences(colours, vision):
    """The CIE 1976 difference of each pair. About 2 can just be noticed, side by side."""
    x, y, z = np.cbrt(seen(colours, vision) @ TO_XYZ.T).T
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)
    return np.linalg.norm(lab[:, None] - lab, axis=2)[np.triu_indices(len(lab), 1)]
