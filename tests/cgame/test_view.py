"""What a View does with the entities that are in it."""

from cgame.mod import ClientEntity, DrawMask


class Counting(ClientEntity):
    thinks = draws = 0

    def think(self):
        self.thinks += 1

    def draw(self, scene, moment):
        self.draws += 1


def test_entities_that_cgame_makes_think_and_are_drawn_by_mask(room):
    rig = room(draw=True)
    shown, masked, deleted = (Counting(rig.view()) for _ in range(3))
    masked.mask = DrawMask.NONE
    deleted.delete()
    rig.step(3)
    assert [(each.thinks, each.draws) for each in (shown, masked, deleted)] == [
        (3, 3),
        (3, 0),
        (0, 0),
    ]
    assert len(rig.report()["seats"][0]["entities"]) == 3  # a player and two flags: the server's


def test_without_a_mouse_a_life_starts_facing_into_the_arena(room):
    rig = room(seats=2).step(5)
    assert [rig.player(seat).command.degrees for seat in (1, 2)] == [0, 180]
    rig.run("seat 2 aim 45; seat 2 kill; wait 130")
    assert rig.avatar(2) and rig.player(2).command.degrees == 45
