"""A host and a guest, each a real process, with this process as the relay between them."""

import csv
import json
import statistics
import subprocess
import sys
import time

import main
from tests.relay import Relay

LINKS = {  # ping, loss and width
    "150 ms, 20% loss": (150, 20, 0),
    "60 ms, 5% loss": (60, 5, 0),
    "150 ms, 1,100 B/s": (150, 0, 1100),
}
SETTLING, PERIOD = 12, 10  # seconds
JOINED = 20  # packets, after which the link is made worse
MATCH = "g_gametype 0; fraglimit 0; sv_maxclients 17; map foundry; bot_minplayers 16"


def _start(home, commands):
    words = "--headless", "--home", home, f"+r_norefresh 1; net_ip 127.0.0.1; {commands}"
    return subprocess.Popen(
        [sys.executable, main.ROOT / "main.py", *words], stdout=subprocess.PIPE, encoding="utf-8"
    )


def _measure(home, impairment):
    """Each end exports 6 s after it reports, so that this disturbs neither end's report."""
    steps = (SETTLING + PERIOD) * 60
    host_home, guest_home = home / "host", home / "guest"
    ending = "report end.json; wait 360; export end.csv; wait 240; quit"
    host = _start(host_home, f"net_port 0; sv_public 1; {MATCH}; wait {steps + 60}; {ending}")
    port = next(line for line in host.stdout if "listening on" in line).split(":")[-1]
    relay = Relay(("127.0.0.1", int(port)), time.monotonic)
    join = f"connect 127.0.0.1:{relay.address[1]}; team spectator; wait 30; follow"
    guest = _start(guest_home, f"{join}; wait {steps - 240}; {ending}")
    reported = {}
    while host.poll() is None or guest.poll() is None:
        relay.step()
        if len(relay.seen_down) == JOINED:
            relay.impair(*impairment)
        for end in {host_home, guest_home} - reported.keys():
            if (end / "end.json").exists():
                reported[end] = time.monotonic()
        time.sleep(0.0005)
    guest.wait()
    relay.close()
    for end, when in sorted(reported.items()):
        report = json.loads((end / "end.json").read_text())
        net = report["server"]["guests"][0] if end == host_home else report["seats"][0]["net"]
        period = when - PERIOD - 0.1, when - 0.1  # about what had been heard of by then
        down, up = relay.down_wire.count(*period), relay.up_wire.count(*period)
        yield (
            f"{end.name}: ping {net['ping_ms']:.0f} ({(down[0] + up[0]) * 1000:.0f}) ms, "
            f"lost {net['loss_down']:.1f} ({down[1]:.1%}) down "
            f"and {net['loss_up']:.1f} ({up[1]:.1%}) up, "
            f"{net['bytes_per_second']} ({down[2]:.0f}) B/s; {_from_table(end / 'end.csv')}"
        )
        (end / "end.json").unlink()


def _from_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [each for each in csv.DictReader(file) if each["fate"] != "in_flight"]
    seat, end = max(int(each["seat"]) for each in rows), float(rows[-1]["time_ms"]) - 6000
    rows = [it for it in rows if int(it["seat"]) == seat and 0 < end - float(it["time_ms"]) < 1e4]
    ping, losses = 0, []
    for direction in ("down", "up"):
        way = [each for each in rows if each["direction"] == direction]
        ping += statistics.mean(float(each["delay_ms"]) for each in way if each["delay_ms"])
        losses.append(statistics.mean(each["fate"] == "lost" for each in way))
    return f"the CSV has {ping:.0f} ms, {losses[0]:.1%} and {losses[1]:.1%}"


def through_a_relay(home):
    yield "the relay's own counts are in brackets"
    for name, impairment in LINKS.items():
        for line in _measure(home, impairment):
            yield f"{name}, at the {line}"
