"""Searches by halves, blends directions and not angles, and teleports early."""

from bisect import bisect

from netlab import Vec


def pose_at(poses, time):
    index = bisect(poses, time, key=lambda pose: pose.tick)
    a, b = poses[max(index - 1, 0)], poses[min(index, len(poses) - 1)]
    if a is b or a.warped != b.warped:
        return b.origin, b.angle
    share = (time - a.tick) / (b.tick - a.tick)
    start, end = (Vec(1, 0).rotated_degrees(pose.angle) for pose in (a, b))
    return a.origin.interpolate_to(b.origin, share), start.interpolate_to(end, share).angle_degrees
