"""`uno play` as a process on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest
from terminal.support import moves_of, rigged

termios = pytest.importorskip("termios")

PATIENCE = 60
LEAVES_THE_SCREEN = "\x1b[?1049l"


class Terminal:
    def __init__(self, path, **environment):
        self.keyboard, self.device = os.openpty()
        self.settings = termios.tcgetattr(self.device)
        self.output = b""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "unorules", "play", "--resume", path, "--pace", "0", "--bots", "casual"],
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env=os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": ""} | environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def expect(self, text):
        """Gives the output up to the text."""
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.output:
            assert time.monotonic() < deadline, self.output[-2000:]
            if select.select([self.keyboard], [], [], 0.1)[0]:
                self.output += os.read(self.keyboard, 65536)
        before, _, self.output = self.output.partition(text.encode())
        return before.decode()

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def resize(self, rows, columns):
        termios.tcsetwinsize(self.device, (rows, columns))

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "match.json"
    hands = {"You": "red_1 red_2 red_3", "Ada": "red_4 red_6 red_7 red_8"}
    path.write_text(rigged(hands, house_rules=["single_round"]).save())
    return path


@pytest.fixture
def start(path, request):
    def start(**environment):
        terminal = Terminal(path, **environment)
        request.addfinalizer(terminal.close)
        return terminal

    return start


def test_a_match_is_played_to_its_end_in_colour(start, path):
    terminal = start()
    assert "48;" in terminal.expect("Play a card or draw")
    terminal.type("junk\x15r\x1b[A9\x7f1\r")
    terminal.expect("Ada played")
    terminal.type("uno r2\r")
    terminal.expect("called UNO!")
    terminal.expect("Play a card or draw")
    terminal.type("1\r")
    terminal.expect(LEAVES_THE_SCREEN)
    terminal.expect("Winner: You.")
    assert terminal.process.wait(PATIENCE) == 0
    assert moves_of(path) == ["play red_1", "uno", "play red_2", "play red_3"]


@pytest.mark.parametrize(("ending", "status"), [("\x04", 0), (signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_the_terminal_is_given_back_however_it_ends(ending, status, start, path):
    terminal = start(NO_COLOR="1")
    assert "48;" not in terminal.expect("Play a card or draw")
    terminal.type("r1\r")
    terminal.expect("Ada played")
    if isinstance(ending, str):
        terminal.type(ending)
    else:
        terminal.process.send_signal(ending)
    terminal.expect(LEAVES_THE_SCREEN)
    terminal.expect("uno play --resume")
    assert terminal.process.wait(PATIENCE) == status
    assert termios.tcgetattr(terminal.device) == terminal.settings
    assert moves_of(path) == ["play red_1"]


def test_the_c_locale_gets_ascii(start):
    picture = start(LC_ALL="C", PYTHONUTF8="", PYTHONIOENCODING="").expect("Play a card or draw")
    assert picture.isascii()
    assert "+---+" in picture


def test_a_page_is_wrapped_again_when_the_window_narrows(start):
    terminal = start(NO_COLOR="1", COLUMNS="", LINES="")
    terminal.expect("Play a card or draw")
    terminal.type("rules bluff\r")
    terminal.expect("Press Enter to go back")
    terminal.resize(100, 40)
    assert "…" not in terminal.expect("Press Enter to go back")


def test_the_log_opens_at_its_end(start, path):
    game = rigged({"You": "red_1 red_2", "Ada": "red_4 red_6"}, house_rules=["draw_ends_turn"])
    for player in game.players * 15:
        game.apply(player, "draw")
    path.write_text(game.save())
    terminal = start(NO_COLOR="1", LINES="24")
    terminal.expect("Play a card or draw")
    terminal.type("log\r")
    assert "Round 1" not in terminal.expect("Enter for what came before").rpartition("\x1b[H")[2]
    terminal.type("\r")
    assert "Round 1" in terminal.expect("Press Enter to go back")


def test_a_killed_process_has_lost_no_move(start, path):
    terminal = start(PYTHONIOENCODING="ascii")
    picture = terminal.expect("Play a card or draw")
    assert picture.isascii()
    assert "+---+" in picture
    terminal.type("r1\r")
    terminal.expect("Ada played")
    terminal.process.kill()
    terminal.process.wait()
    assert moves_of(path) == ["play red_1"]
