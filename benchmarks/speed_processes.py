"""Running one job of the speed benchmark, and watching it from outside."""

import contextlib
import itertools
import json
import subprocess
import sys
import tempfile
import threading
from typing import NamedTuple

import psutil
from speed_jobs import RESULT, timed


class Finished(NamedTuple):
    """`time` and `peak_mb` are over the process and all that it started. `result` is what the job itself measured."""

    time: dict
    peak_mb: float
    result: dict | None


def run(*command):
    command = [str(word) for word in command]
    print("running", *command[1:], file=sys.stderr)
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        except OSError as error:
            sys.exit(f"Cannot run {command[0]} ({error.strerror}). Give the path of a Python.")
        ended, sizes = threading.Event(), [0]
        watcher = threading.Thread(target=_watch, args=(process, ended, sizes), daemon=True)
        watcher.start()
        time = timed(process.wait, own=False)
        ended.set()
        watcher.join()
        output.seek(0)
        lines = output.read().splitlines()
    if process.returncode:
        sys.exit("\n".join([*lines[-20:], "That job failed."]))
    results = (json.loads(line.removeprefix(RESULT)) for line in lines if line.startswith(RESULT))
    return Finished(time, max(sizes) / 1e6, next(results, None))


def _watch(process, ended, sizes):
    """Resident sizes are added up, so a page that two processes share counts twice.

    The children are sought only now and then, since that takes time from the job.
    """
    family = [process]
    for look in itertools.count():
        if ended.wait(0.1):
            return
        with contextlib.suppress(psutil.Error):
            family = family if look % 10 else [process, *process.children(recursive=True)]
            sizes.append(sum(each.memory_info().rss for each in family))
