from itertools import pairwise


def pose_at(poses, time):
    if time <= poses[0].tick:
        return poses[0].origin, poses[0].angle
    for before, after in pairwise(poses):
        if time < after.tick:
            if before.warped != after.warped:
                return before.origin, before.angle
            share = (time - before.tick) / (after.tick - before.tick)
            turn = (after.angle - before.angle + 180) % 360 - 180
            origin = before.origin + (after.origin - before.origin) * share
            return origin, before.angle + turn * share
    return poses[-1].origin, poses[-1].angle
