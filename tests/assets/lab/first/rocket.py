from netlab import TICK


def rocket_at(launch, time, first_wall):
    seconds = max(0, time - launch.start_tick) * TICK
    place = launch.origin + launch.velocity * seconds
    wall = first_wall(launch.origin, place)
    return place if wall is None else wall
