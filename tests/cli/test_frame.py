import os
import pty
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from signote._internal import progress
from signote._internal.cli import terminal
from signote._internal.cli.main import COMMANDS, group

SIGNOTE = [sys.executable, "-m", "signote"]


def test_the_version_is_the_installed_one(signote):
    assert signote("--version").out == f"signote {version('signote')}\n"


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_each_command_is_listed_and_has_examples(signote, name):
    assert f"\n  {name} " in signote("--help").out
    assert f"signote {name}" in signote(name, "-h").out.partition("Example")[2]


def test_a_misspelt_command_is_corrected(signote):
    result = signote("chekc")
    assert (result.code, "did you mean `check`?" in result.err) == (2, True)


def test_an_error_goes_to_standard_error_and_cannot_steer_it(signote, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.signote]\n"\\u001b[2J\\n::error::x" = 1\n')
    result = signote("snapshot")
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("error: pyproject.toml:")
    assert "\x1b" not in result.err
    assert "\n::" not in result.err


def test_the_shell_can_complete_commands():
    environment = {"_SIGNOTE_COMPLETE": "bash_complete", "COMP_WORDS": "signote sn", "COMP_CWORD": "1"}
    assert CliRunner().invoke(group, env=environment).stdout == "plain,snapshot\n"


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SIGNOTE, "cache"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_quietly(signote, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr("signote._internal.cli.cache.cache_size", interrupt)
    result = signote("cache")
    assert (result.code, result.err) == (130, "")


def on_a_terminal(monkeypatch, action):
    screen, device = pty.openpty()
    monkeypatch.setenv("TERM", "xterm")
    with os.fdopen(device, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        action()
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:
        while chunk := stream.read(4096):
            shown += chunk
    return shown.decode()


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_is_for_terminals_that_want_it(monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    shown = on_a_terminal(monkeypatch, lambda: terminal.TerminalWatcher().warn("Careful."))
    assert ("\x1b[" in shown) == (not no_color)


def work_slowly():
    with progress.watched_by(terminal.TerminalWatcher()), progress.task("Fetching [it]", 4) as advance:
        advance(1)
        advance(1)


def test_slow_work_gets_a_bar_on_a_terminal_and_one_line_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "_PATIENCE_SECONDS", 0)
    assert "25%" in on_a_terminal(monkeypatch, work_slowly)
    work_slowly()
    assert capsys.readouterr() == ("", "Fetching [it] ...\n")


def test_the_frame_loads_no_heavy_library():
    script = "import sys, signote._internal.cli.main, signote._internal.sources.locate; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"rich", "requests", "griffe", "tomlkit", "tarfile"} & set(loaded)
