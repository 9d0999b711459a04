"""A dedicated server as a real process, with a terminal of its own, started as people start it."""

import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import pairwise

import pytest

import main
from engine.common.clock import TICK
from engine.common.taps import Datagram
from engine.frontend import terminal
from tests.arenas import write_map
from tests.lan import OUT_OF_BAND

PATIENCE = 60  # seconds: only a broken run waits this long
# run.py, but with this Python in place of the one that it would install.
RUN_PY = (
    "import run, sys; run.install = id; run.PYTHON = sys.executable; exit(run.main(sys.argv[1:]))"
)
# Runs a command in a new session, whose terminal is its standard input.
LOG_IN = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"

unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's job control")
windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows's console")


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Server:
    """The command that starts a server, the file for its output, and a way to query it."""

    def __init__(self, home):
        write_map(home)
        self.log = home / "server.log"
        self.log.touch()
        self.command = [sys.executable, "-c", RUN_PY, "--dedicated", "--home", str(home)]
        self.command.append("+net_ip 127.0.0.1; net_port 0; devmap room")

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def printed(self, pattern):
        return eventually(lambda: re.search(pattern, self.output))

    def answers(self):
        port = int(self.printed(r"listening on 127.0.0.1:(\d+)\n")[1])
        with socket.socket(type=socket.SOCK_DGRAM) as asker:
            asker.settimeout(PATIENCE)
            asker.sendto(OUT_OF_BAND + b"getinfo", ("127.0.0.1", port))
            return b"\\mapname\\room" in asker.recv(2000)


class Bash:
    """A shell with job control, in a session and a pseudo-terminal of its own."""

    def __init__(self, server, script):
        """In `script`, "$@" is the server's command, and $LOG its output's file."""
        self._keyboard, tty = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", LOG_IN, "bash", "-mc", script, "bash", *server.command],
            stdin=tty,
            cwd=main.ROOT,
            env=os.environ | {"LOG": str(server.log)},
        )
        os.close(tty)

    def type(self, text):
        os.write(self._keyboard, text.encode())

    def hang_up(self):
        if self._keyboard is not None:
            os.close(self._keyboard)
        self._keyboard = None


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


@pytest.fixture
def bash(server):
    started = []
    yield lambda script: started.append(Bash(server, script)) or started[-1]
    for shell in started:
        if shell.process.poll() is None and (job := re.search(r"job (\d+)", server.output)):
            with suppress(ProcessLookupError):
                os.kill(int(job[1]), signal.SIGKILL)
        shell.hang_up()
        shell.process.kill()
        shell.process.wait()


@pytest.mark.slow
@unix
def test_a_background_job_answers_and_takes_commands_after_fg(server, bash):
    shell = bash('"$@" >>"$LOG" 2>&1 & echo job $! >>"$LOG"; read; fg >/dev/null')
    assert server.answers()
    shell.type("this line is for the shell\necho Žofie\n")
    server.printed("Žofie")
    shell.type("\x03")
    assert shell.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.output and "shell" not in server.output


@pytest.mark.slow
@unix
def test_under_nohup_it_outlives_its_terminal(server, bash):
    shell = bash('exec nohup "$@" >>"$LOG" 2>&1')
    assert server.answers()
    shell.hang_up()
    assert server.answers() and server.answers()
    shell.process.terminate()
    assert shell.process.wait(PATIENCE) == 0 and "Traceback" not in server.output


@pytest.mark.slow
@unix
def test_closing_its_terminal_ends_it_in_good_order(server, bash):
    shell = bash('exec "$@" >>"$LOG" 2>&1')
    assert server.answers()
    shell.hang_up()
    assert shell.process.wait(PATIENCE) == 0 and "Traceback" not in server.output


@pytest.mark.slow
def test_output_that_nobody_reads_any_more_is_no_error(server):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*server.command, "+quit"],
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=subprocess.PIPE,
        cwd=main.ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        timeout=PATIENCE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@windows
def test_a_windows_console_takes_any_letter_and_ctrl_c(server):
    with server.log.open("ab") as log:
        console = subprocess.Popen(
            [sys.executable, "-m", "tests.windows_console", *server.command],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=main.ROOT,
            creationflags=subprocess.CREATE_NO_WINDOW,  # a console of its own, with no window
        )
    with console:
        assert server.answers()
        console.stdin.write("echo Žofie Боря 猫\n".encode())
        console.stdin.flush()
        server.printed("Žofie Боря 猫")
    assert console.returncode == 0 and "Traceback" not in server.output


class VirtualTime:
    """Runs a server with its Terminal, on a clock that moves only while that rests.

    The clients step meanwhile, 0.4 of the way through each of the server's steps.
    """

    def __init__(self, net, monkeypatch):
        self._net, self._session = net, net.server.session
        self._socket = self._session.server.port.socket
        self._now = self._session.clock.seconds
        self._clients_step_at = self._now + 0.4 * TICK
        monkeypatch.setattr(terminal, "time", self)
        monkeypatch.setattr(self._socket, "wait", self._wait)
        monkeypatch.setattr(sys, "stdin", None)
        monkeypatch.setattr(signal, "signal", lambda number, handler: None)
        net.server.engine.frontend = terminal.Terminal(self._session)

    def perf_counter(self):
        return self._now

    def sleep(self, seconds, until=lambda: False):
        end = self._now + seconds + 1e-6  # a sleep is never short
        while not until():
            self._now = min(end, self._clients_step_at)
            if self._now == end:
                return
            self._clients_step_at += TICK
            for client in self._net.clients:
                client.step()

    def _wait(self, seconds):
        self.sleep(seconds, until=lambda: select.select([self._socket._socket], [], [], 0.001)[0])

    def run(self, frames):
        """Returns how many steps each frame ran."""
        engine, bunches = self._net.server.engine, []
        for _ in range(frames):
            began, steps = self._now, self._session.clock.steps
            engine.frontend.rest()
            engine.frame(self._now - began, virtual=False)
            bunches.append(self._session.clock.steps - steps)
        return bunches

    def packets(self, rig, to_server):
        """A list that gains the time of each packet from now on, and that of `rig`'s step."""
        times = []

        def note(tap):
            if isinstance(tap, Datagram) and tap.to_server == to_server:
                times.append((self._now, rig.session.clock.seconds))

        rig.session.taps.listeners.append(note)
        return times


def test_with_nobody_connected_it_runs_its_steps_in_bunches_and_drops_none(lan, monkeypatch):
    net = lan()
    clock = VirtualTime(net, monkeypatch)
    assert clock.run(4) == [terminal.MAX_BUNCH - 1] * 4
    assert 0 < clock.perf_counter() - net.server.session.clock.seconds < TICK


@pytest.mark.slow
@pytest.mark.parametrize("phase", range(3))
def test_steps_are_put_off_but_every_packet_is_read_and_sent_on_time(lan, monkeypatch, phase):
    net = lan()
    client = net.join().step(phase)  # so that its packets fall each way between the server's
    net.step(3)
    clock = VirtualTime(net, monkeypatch)
    sent, read = clock.packets(client, to_server=True), clock.packets(net.server, to_server=True)
    snapshots = clock.packets(net.server, to_server=False)
    rests = []
    net.server.engine.after_frame.append(lambda: rests.append(clock.perf_counter()))
    steps = sum(clock.run(30))
    long_rests = sum(after - before > terminal.HEAD_START * 2 for before, after in pairwise(rests))
    assert long_rests <= steps * 2 / 3
    assert len(read) >= 9
    for (sent_at, _), (read_at, step_at) in zip(sent, read, strict=False):
        assert read_at == pytest.approx(sent_at + 0.6 * TICK, abs=0.001)
        assert read_at == pytest.approx(step_at, abs=0.001)
    assert len(snapshots) >= 9
    for sent_at, step_at in snapshots:
        assert sent_at == pytest.approx(step_at, abs=0.001)


def test_a_guest_whose_packets_the_host_delays_gets_them_on_time(lan, monkeypatch):
    net = lan()
    net.join()
    net.server.session.server.slots[0].connection.set_faults({"net_ping": "50"})
    net.step(10)
    clock = VirtualTime(net, monkeypatch)
    socket, times = net.server.session.server.port.socket, []
    send = socket.send

    def note_lateness(address, data):
        times.append(clock.perf_counter() - net.server.session.clock.seconds)
        send(address, data)

    monkeypatch.setattr(socket, "send", note_lateness)
    clock.run(30)
    assert len(times) >= 9
    assert max(times) < 0.001
