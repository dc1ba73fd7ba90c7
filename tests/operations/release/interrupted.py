"""usage: interrupted.py SIGNAL STEP ARGUMENT...

Runs signote, and sends it the signal just before it changes the project's files for the STEPth time.
"""

import io
import os
import signal
import sys
from pathlib import Path

from signote._internal.cli.main import main

sent, steps_left = signal.Signals[sys.argv.pop(1)], int(sys.argv.pop(1))


def step():
    global steps_left
    steps_left -= 1
    if steps_left == 0:
        os.kill(os.getpid(), sent)


def before_operation(event, arguments):
    is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    is_change = is_write or event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir")
    if is_change and not isinstance(arguments[0], int) and Path(arguments[0]).absolute().is_relative_to(Path.cwd()):
        sys.setprofile(before_call)
        step()


def before_call(frame, event, function):
    """No audit event lies between the opening of a file and the writing."""
    if event == "c_call" and function.__name__ == "write" and isinstance(function.__self__, io.BufferedWriter):
        step()


# A shell starts a background job with SIGINT ignored, and Python would leave it so.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(before_operation)
main()
