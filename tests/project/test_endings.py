"""How commands end when their output cannot be written."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

UNO = [sys.executable, "-m", "unorules"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["list", "rulebook", "simulate --rounds 1"])
def test_a_full_disk_gets_one_line(command):
    with open("/dev/full", "w") as full:
        ended = subprocess.run([*UNO, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "Error: Input or output failed: No space left on device.\n",
    )


def test_findings_that_nobody_reads_still_fail(tmp_path):
    (tmp_path / "bad.yaml").write_text("format: 1\nname: bad\nextends: oficial\n")
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*UNO, "check", "--static", tmp_path], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (1, b"")
