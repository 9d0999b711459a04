def rewind(places, view_time, now, max_rewind):
    time = min(now, max(view_time, now - max_rewind))

    def after_tick(tick):
        return next((it for it in reversed(places) if it.tick <= tick), places[0]).origin

    tick = int(time)
    return after_tick(tick).interpolate_to(after_tick(tick + 1), time - tick)
