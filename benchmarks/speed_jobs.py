"""What Hopstone's jobs and the peer's have in common. The peer's Python has no Hopstone, so this imports none."""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

RESULT = "result: "
WARM_UP = 2  # the first queries of each kind are not timed


def timed(call, *arguments, own=True, **options):
    """Wall and processor seconds. The latter are those of the children that end meanwhile, with this one's `own`."""

    def clocks():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), children.ru_utime + children.ru_stime + own * time.process_time()

    before = clocks()
    call(*arguments, **options)
    wall, processor = (end - start for start, end in zip(before, clocks(), strict=True))
    return {"wall": wall, "processor": processor}


def median(times):
    """Of each clock, or None if nothing was timed."""
    return {clock: statistics.median(each[clock] for each in times) for clock in times[0]} if times else None


def warm(call, queries):
    """Each query is put once, so that no cache has seen it. It is a list of arguments, and then the options."""
    return median([timed(call, *arguments, **options) for *arguments, options in queries][WARM_UP:])


def rows(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def queries(work):
    """By the name of the method that they are put to."""
    return json.loads((work / "queries.json").read_text(encoding="utf-8"))


def serve(*jobs):
    """Run the job that the command line names, in the folder that it names."""
    name, work, *arguments = sys.argv[1:]
    result = {job.__name__: job for job in jobs}[name](Path(work), *arguments)
    print(f"\n{RESULT}{json.dumps(result)}")
