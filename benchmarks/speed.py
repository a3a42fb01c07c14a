"""Hopstone's speed beside the peer's, or on a corpus beside a tenth of it. See benchmarks/README.md.

    python benchmarks/speed.py SET --peer PYTHON [--documents N] [--questions N] [--only JOB ...]
    python benchmarks/speed.py CORPUS --scale [--documents N] [--questions N]

Each job runs in a process of its own, one after another, so that none finds another's caches warm.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import speed_data as data
from speed_jobs import WARM_UP, median, queries
from speed_processes import Finished, run
from speed_report import Row, table, timing

HERE = Path(__file__).parent
OURS = [sys.executable, HERE / "speed_hopstone.py"]
COMMAND = [sys.executable, "-m", "hopstone"]
PROCESSES = 3  # questions that are each asked by a whole process
JOBS = ("add", "search", "ask", "verify", "relate", "process", "stages")


def beside_the_peer(options, work):
    words = data.lay_out_set(options.source, work, options.documents, options.questions, options.only)
    systems = {"Hopstone": (OURS, _ask_command(work))}
    if options.peer:
        peer = [options.peer, HERE / "speed_peer.py"]
        systems["peer"] = peer, [*peer, "once", work]
    for jobs, _ in systems.values():
        run(*jobs, "fetch", work)
    os.environ["HF_HUB_OFFLINE"] = "1"  # or the peer's times would include asking the hub for news
    adds = [run(*jobs, "add", work, options.workers) for jobs, _ in systems.values()]
    rows = [
        *timing("add", "words/s", [each.result for each in adds], words=words),
        *timing("add, as a whole process", "words/s", [each.time for each in adds], words=words),
        _memory(adds),
    ]
    asked = {kind: each for kind, each in queries(work).items() if len(each) > WARM_UP}
    warm = {kind: each for kind, each in asked.items() if kind in options.only}
    for kind in warm:
        rows += _warm(kind, [run(*jobs, "query", work, kind) for jobs, _ in systems.values()])
    if "process" in options.only:
        rows += _one_ask([ask for _, ask in systems.values()], asked.get("ask", []))
    title = "; ".join([f"{words:,} words", *(f"{len(each) - WARM_UP} to {kind}" for kind, each in warm.items())])
    sections = [(title, list(systems), rows)]
    if "stages" in options.only:
        sections += _stages(run(*OURS, "stages", work).result, adds[0].result["processor"] / words)
    return sections


def _ask_command(folder):
    return [*COMMAND, "ask", "--store", folder / "store.hop", "--"]


def _memory(jobs):
    return Row("  its peak memory", "MB", [job.peak_mb if job.result else None for job in jobs])


def _warm(kind, jobs):
    return [*timing(f"{kind}, warm", "ms", [job.result for job in jobs]), _memory(jobs)]


def _one_ask(commands, questions):
    if not questions:
        return []
    turns = [[run(*command, question) for command in commands] for question, _ in questions[-PROCESSES:]]
    columns = list(zip(*turns, strict=True))
    return [
        *timing("one ask, as a whole process", "s", [median([job.time for job in jobs]) for jobs in columns]),
        Row("  its peak memory", "MB", [max(job.peak_mb for job in jobs) for jobs in columns]),
    ]


def _stages(stages, seconds_a_word):
    adding, asking, words = stages["add"], stages["ask"], stages["words"]
    floor, whole = adding["spaCy"] + adding["MiniLM"], sum(adding.values())
    rates = [
        Row("the floor: spaCy and MiniLM alone", "words/s", [words / floor]),
        Row("all of add", "words/s", [words / whole]),
        Row("all of add, as run above", "words/s", [1 / seconds_a_word]),
    ]
    return [
        (f"add of {words:,} words by one warm worker", ["processor"], rates + _shares(adding)),
        *([("A warm ask", ["processor"], _shares(asking))] if asking else []),
    ]


def _shares(seconds):
    whole = sum(seconds.values())
    return [Row(stage, "%", [100 * seconds[stage] / whole]) for stage in sorted(seconds, key=seconds.get, reverse=True)]


def at_scale(options, work):
    whole, tenth = sizes = data.lay_out_scale(options.source, work, options.documents)
    run(*OURS, "fetch", work)
    adds = [_first_add(size, options.workers) for size in sizes]
    words, stored = ([each.result[key] for each in adds] for key in ("words", "bytes"))
    again = [run(*OURS, "add", size, options.workers).result for size in sizes]
    run(*OURS, "invent", tenth, options.questions or 30)
    (whole / "queries.json").write_bytes((tenth / "queries.json").read_bytes())
    rows = [
        Row("size", "words", words),
        *timing("add, for 1,000 words", "ms", [_per(a.result, n / 1000) for a, n in zip(adds, words, strict=True)]),
        _memory(adds),
        Row("store, for a word", "bytes", [size / n for size, n in zip(stored, words, strict=True)]),
        *_shares_of("add of the unchanged folder", again, adds),
    ]
    for kind in ("search", "ask", "relate"):
        rows += _warm(kind, [run(*OURS, "query", size, kind) for size in sizes])
    rows += _one_ask([_ask_command(size) for size in sizes], queries(tenth)["ask"])
    rows += _steps([run(*OURS, "famous", size) for size in sizes], "{}, most-mentioned entities")
    for about in ("facts", "sentences"):
        jobs = [run(*OURS, "rdf", size, about) for size in sizes]
        label, results = f"first SPARQL query, on {about}", [job.result for job in jobs]
        rows += [*timing(label, "s", results), *_shares_of(label, results, adds), _memory(jobs)]
        rows.append(Row("  its cache", "stores", [each["bytes"] / n for each, n in zip(results, stored, strict=True)]))
    for job in ("change", "remove"):
        rows += _steps([run(*OURS, job, size) for size in sizes])
    return [("The corpus beside a tenth of it", ["whole", "tenth"], rows)]


def _steps(jobs, label="{}"):
    steps = {label.format(step): [job.result[step] for job in jobs] for step, time in jobs[0].result.items() if time}
    return [*(row for step, times in steps.items() for row in timing(step, "ms", times)), _memory(jobs)]


def _shares_of(label, times, adds):
    pairs = list(zip(times, adds, strict=True))
    return [
        Row(label, f"% of add, {clock}", [100 * time[clock] / add.result[clock] for time, add in pairs])
        for clock in ("wall", "processor")
    ]


def _first_add(folder, workers):
    """It takes most of the time, so a later run in the same folder takes over the store, and the figures."""
    record = folder / "add.json"
    if not (record.exists() and (folder / "store.hop").exists()):
        for path in folder.glob("store.hop*"):  # of a run that was cut short
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        record.write_text(json.dumps(run(*OURS, "add", folder, workers)), encoding="utf-8")
    return Finished(*json.loads(record.read_text(encoding="utf-8")))


def _per(time, amount):
    return {clock: time[clock] / amount for clock in ("wall", "processor")}


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path, help="a set's folder; with --scale, any folder or a JSON Lines file")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--peer", metavar="PYTHON", help="a Python that has txtai; without it Hopstone runs alone")
    mode.add_argument("--scale", action="store_true", help="compare the source with a tenth of it")
    parser.add_argument("--documents", type=_positive, metavar="N", help="use only this many")
    parser.add_argument("--questions", type=_positive, metavar="N", help="time only this many queries of each kind")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=JOBS,
        default=JOBS,
        help="`add` is always timed; `process` is one ask as a whole process, and `stages` where the time goes",
    )
    parser.add_argument("--workers", type=_positive, default=0, metavar="N", help="for add; by default one a core")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work in this folder, and leave the stores there")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each row")
    options = parser.parse_args()
    if not options.source.exists():
        parser.error(f"{options.source} does not exist")
    if options.keep and not options.scale and (options.keep / "store.hop").exists():
        parser.error(f"{options.keep} has a store already, so `add` cannot be timed there. Name another folder")
    with tempfile.TemporaryDirectory(prefix="hopstone-speed-") as scratch:
        (work := options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        sections = (at_scale if options.scale else beside_the_peer)(options, work.absolute())
    for title, columns, rows in sections:
        if options.json:
            for row in rows:
                figures = dict(zip(columns, row.figures, strict=True))
                print(json.dumps({"table": title, "measure": row.measure, "unit": row.unit} | figures))
        else:
            print(table(title, columns, rows))


if __name__ == "__main__":
    main()
