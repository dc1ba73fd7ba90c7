"""Runs signote in a process of its own, which gets a signal just before it changes the project's files."""

import io
import multiprocessing
import os
import signal
import sys
from itertools import count
from pathlib import Path

from signote._internal.cli.main import main


def launch(root, sent, step, *arguments):
    """The signal comes before the change with this number. The process is forked, as imports would take longest."""
    process = multiprocessing.get_context("fork").Process(target=_run, args=(root, sent, step, arguments))
    process.start()
    return process


def exit_code(process):
    process.join()
    return process.exitcode


def _run(root, sent, last_step, arguments):
    steps = count(1)

    def step():
        if next(steps) == last_step:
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

    os.chdir(root)
    sys.argv[1:] = arguments
    # A shell starts a background job with SIGINT ignored, and Python would leave it so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(before_operation)
    main()
