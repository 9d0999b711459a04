"""UDP payload, counted on the link."""

import math
import random
import statistics

from tests.rig import Rig

SECONDS = 120
SEEDS = (1, 2, 3)


def down(home):
    """A seat that follows a bot. Its packets are those that a remote seat would get."""
    for players in (8, 16):
        rates, in_view = [], []
        for seed in SEEDS:
            rig = Rig(home, seed=seed)
            rig.run(
                "g_gametype 0; fraglimit 0; sv_maxclients 17; snaps 20; bot_skill 3; map foundry"
            )
            rig.run(f"team spectator; wait 2; bot_minplayers {players}; wait 60; follow; wait 60")
            before = rig.seat().down.bytes
            for _ in range(SECONDS):
                held = rig.step(60).seat().state.receiver.present.values()
                in_view.append(sum(each.type.name == "player" for each in held))
                rig.forget()
            rates.append((rig.seat().down.bytes - before) / SECONDS)
            rig.close()
        yield (
            f"{players} players: {statistics.mean(rates):.0f} B/s (worst seed {max(rates):.0f}), "
            f"{statistics.mean(in_view):.1f} players in view"
        )


def up(home):
    """A client on loopback whose mouse never rests, and whose keys change five times a second."""
    for ping in (0, 200):
        server, client, rng = Rig(home, dedicated=True), Rig(home), random.Random(1)
        server.session.always_public = True
        server.run("net_ip 127.0.0.1; net_port 0; capturelimit 0; bot_minplayers 8; map foundry")
        port = server.session.server.port.socket.address[1]
        client.shell.queue.add(
            f"net_ip 127.0.0.1; net_ping {ping}; connect 127.0.0.1:{port}; wait 60"
        )
        client.step().seat().transport._server.result()
        while not client.shell.queue.idle:
            client.step(), server.step()
        before, inputs = client.seat().up.bytes, client.session.seats.inputs[1]
        for step in range(60 * 60):
            inputs.aim = (90 * math.sin(step / 31) + 60 * math.sin(step / 13)) % 360
            if step % 12 == 0:
                keys = "forward", "back", "moveleft", "moveright", "attack"
                client.shell.queue.add(rng.choice("+-") + rng.choice(keys))
            client.step(), server.step()
        assert server.match.players[client.seat().state.slot].command.aim
        yield f"{ping} ms: {(client.seat().up.bytes - before) / 60:.0f} B/s"
        client.close(), server.close()
