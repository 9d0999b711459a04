"""Types at a Windows console: python -m tests.windows_console COMMAND...

It runs COMMAND on this process's console, and types there each line of its own standard input. When
that ends, it presses Ctrl-C, which reaches every process on that console. So start it with a
console of its own. Its exit status is COMMAND's.
"""

import ctypes
import msvcrt
import signal
import struct
import subprocess
import sys
from ctypes import wintypes

KEY_EVENT, VK_RETURN = 1, 13
kernel32 = ctypes.windll.kernel32


def press(console, character):
    # An INPUT_RECORD: its type, key down, repeats, virtual key, scan code, character, modifiers.
    key = VK_RETURN if character == "\r" else 0
    record = struct.pack("<HxxiHHHHI", KEY_EVENT, True, 1, key, 0, ord(character), 0)
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno()))
    assert kernel32.WriteConsoleInputW(handle, record, 1, ctypes.byref(wintypes.DWORD()))


def main(command):
    kernel32.SetConsoleCtrlHandler(None, False)  # whoever started us may have had Ctrl-C ignored
    signal.signal(signal.SIGINT, lambda *_: None)
    with open("CONIN$", "r+b", buffering=0) as console:  # noqa: PTH123
        child = subprocess.Popen(command, stdin=console)
        for line in sys.stdin.buffer:
            for character in line.decode().rstrip() + "\r":
                press(console, character)
        assert kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        try:
            return child.wait(60)
        finally:
            child.kill()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
