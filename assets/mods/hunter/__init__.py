"""A short bot, to copy and beat. `addbot hunter` plays it, and `tournament` ranks it.

It is given only what a player's screen would show. It is careless on purpose, so that a person
has a chance against it: see WOBBLE and ALERTNESS.
"""

from engine.api import ATTACK, DASH, ZERO, Vec, ticks
from game.mod import BotMove, BotView, GameRegistry, Seen

MOD_NAME = "Hunter"

RANGE = 260  # units that it likes to keep from an enemy
DANGER, PARRY = 60, 110  # units: how near a shot must pass to matter, and be to be dashed at
WOBBLE = 8  # degrees: the standard deviation of its aim
ALERTNESS = 0.08  # the chance, in each tick, that it notices a rocket or pulls the trigger
LOW_HEALTH = 50
WEAPONS = "rail", "nail", "rocket", "grenade"  # best first


def think(view: BotView) -> BotMove:
    weapon = next((each for each in WEAPONS if each in view.ammo), "")
    threat = next((each for each in view.shots if will_hit(view, each)), None)
    alert = view.random.random() < ALERTNESS
    if alert and threat and threat.name == "rocket" and gap(view, threat) < PARRY:
        return BotMove(threat.origin - view.origin, ZERO, DASH, weapon)
    if not view.enemies:
        way = view.way_to(errand(view))
        return BotMove(way, way, 0, weapon)
    enemy = view.enemies[0]
    flight_time = gap(view, enemy) / view.weapon.speed if view.weapon.speed else 0
    spot = enemy.origin + enemy.velocity * flight_time
    clear = not view.collision.trace(view.origin, spot) and gap(view, enemy) > view.weapon.splash
    move = circle(view, enemy)
    aim = (spot - view.origin).rotated_degrees(view.memory["wobble"])
    return BotMove(move, aim, ATTACK if clear and alert else 0, weapon)


def gap(view: BotView, other: Seen) -> float:
    return (other.origin - view.origin).length


def will_hit(view: BotView, shot: Seen) -> bool:
    way, offset = shot.velocity.normalized(), view.origin - shot.origin
    return way.dot(offset) > 0 and abs(way.cross(offset)) < DANGER


def circle(view: BotView, enemy: Seen) -> Vec:
    """Run round an enemy at RANGE, and now and then change its side and its aim's error."""
    if view.tick >= view.memory.get("turns", 0):
        view.memory["turns"] = view.tick + ticks(view.random.uniform(0.4, 1.2))
        view.memory["side"] = view.random.choice((-1, 1))
        view.memory["wobble"] = view.random.gauss(0, WOBBLE)
    towards = (enemy.origin - view.origin).normalized()
    side: int = view.memory["side"]
    return towards.perpendicular() * side + towards * ((gap(view, enemy) - RANGE) / RANGE * 2)


def errand(view: BotView) -> Vec:
    """Where to go with nobody to fight: to health, to a new weapon, or on a round of the items."""
    for item in view.items:
        new_weapon = item.name.startswith("weapon_") and item.name[7:] not in view.ammo
        if new_weapon or (item.name == "health" and view.health < LOW_HEALTH):
            return item.origin
    goal: Vec = view.memory.get("goal", view.origin)
    if view.items and ((goal - view.origin).length < 40 or view.tick % ticks(10) == 0):
        goal = view.memory["goal"] = view.random.choice(view.items).origin
    return goal


def register_game(registry: GameRegistry) -> None:
    registry.bot("hunter", think)
