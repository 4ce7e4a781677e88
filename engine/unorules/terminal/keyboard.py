"""Keys as they are pressed, so that the game can go on while nobody types."""

from __future__ import annotations

import codecs
import os
import re
import sys
import time

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios
    import tty

ESCAPE = "\x1b"

_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")  # arrows and the like


class Keyboard:
    def __init__(self) -> None:
        self._waiting = ""
        if sys.platform != "win32":
            self._input = sys.stdin.fileno()
            self._settings = termios.tcgetattr(self._input)
            self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")

    def take(self) -> None:
        if sys.platform != "win32":
            tty.setcbreak(self._input, termios.TCSANOW)

    def release(self) -> None:
        if sys.platform != "win32":
            termios.tcsetattr(self._input, termios.TCSANOW, self._settings)

    def key(self, seconds: float) -> str:
        """The next key, or nothing if none comes in time."""
        self._waiting = self._waiting or self._read(seconds)
        key, self._waiting = self._waiting[:1], self._waiting[1:]
        return key

    if sys.platform == "win32":

        def _read(self, seconds: float) -> str:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            key = msvcrt.getwch()
            if key not in "\x00\xe0":
                return key
            msvcrt.getwch()  # the second half of an arrow or the like
            return ""

    else:

        def _read(self, seconds: float) -> str:
            if not select.select([self._input], [], [], seconds)[0]:
                return ""
            data = os.read(self._input, 1024)
            if not data:
                raise EOFError
            return _SEQUENCE.sub("", self._decoder.decode(data)).replace("\r\n", "\n")
