def test_it_stays_far_enough_behind_for_jitter_and_no_further(room):
    rig = room().run("snaps 20; net_ping 160; net_jitter 50; wait 240")
    clock, in_hand = rig.seat().state.clock, []
    for _ in range(600):
        rig.step()
        in_hand.append(clock.newest - clock.time)
    assert sum(each >= 0 for each in in_hand) >= 0.9 * 600
    assert sum(in_hand) / 600 < 5
