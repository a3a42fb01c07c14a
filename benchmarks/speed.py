"""Hopstone's speed beside the peer's, or on a corpus beside a tenth of it. See docs/speed.md.

    python benchmarks/speed.py SET --peer PYTHON [--documents N] [--questions N]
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
from speed_jobs import WARM_UP, median
from speed_processes import Finished, run
from speed_report import Row, table, timing

HERE = Path(__file__).parent
OURS = [sys.executable, HERE / "speed_hopstone.py"]
COMMAND = [sys.executable, "-c", "from hopstone.apps.cli import main; main()"]
PROCESSES = 3  # questions that are each asked by a whole process
QUERIES = ("search", "ask", "relate")


def beside_the_peer(options, work):
    words, questions = data.lay_out_set(options.source, work, options.documents, options.questions)
    systems = {"Hopstone": (OURS, [*COMMAND, "ask", "--store", work / "store.hop", "--"])}
    if options.peer:
        peer = [options.peer, HERE / "speed_peer.py"]
        systems["peer"] = peer, [*peer, "once", work]
    for jobs, _ in systems.values():
        run(*jobs, "fetch", work)
    os.environ["HF_HUB_OFFLINE"] = "1"  # or the peer's times would include asking the hub for news
    adds = [run(*jobs, "add", work, options.workers) for jobs, _ in systems.values()]
    warm = [run(*jobs, "query", work) for jobs, _ in systems.values()]
    once = [[] for _ in systems]
    for question in questions[-PROCESSES:]:
        for times, (_, ask) in zip(once, systems.values(), strict=True):
            times.append(run(*ask, question))
    rows = [
        *timing("add", "words/s", [each.result for each in adds], words=words),
        *timing("add, as a whole process", "words/s", [each.time for each in adds], words=words),
        *(row for kind in QUERIES for row in timing(f"{kind}, warm", "ms", [each.result.get(kind) for each in warm])),
        *timing("one ask, as a whole process", "s", [median([each.time for each in times]) for times in once]),
        Row("peak memory in add", "MB", [each.peak_mb for each in adds]),
        Row("peak memory in queries", "MB", [each.peak_mb for each in warm]),
        Row("peak memory in one ask", "MB", [max(each.peak_mb for each in times) for times in once]),
    ]
    return [
        (f"{words:,} words, {len(questions) - WARM_UP} questions", list(systems), rows),
        *_stages(run(*OURS, "stages", work).result, adds[0].result["processor"] / words),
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
        ("A warm ask", ["processor"], _shares(asking)),
    ]


def _shares(seconds):
    whole = sum(seconds.values())
    return [Row(stage, "%", [100 * seconds[stage] / whole]) for stage in sorted(seconds, key=seconds.get, reverse=True)]


def at_scale(options, work):
    whole, tenth = sizes = data.lay_out_scale(options.source, work, options.documents)
    run(*OURS, "fetch", work)
    adds = [_once("add", size, "store.hop", options.workers) for size in sizes]
    words, stored = ([each.result[key] for each in adds] for key in ("words", "bytes"))
    again = [run(*OURS, "add", size, options.workers).result for size in sizes]
    run(*OURS, "invent", tenth, options.questions or 30)
    (whole / "queries.json").write_bytes((tenth / "queries.json").read_bytes())
    warm = [run(*OURS, "query", size) for size in sizes]
    famous = [run(*OURS, "famous", size) for size in sizes]
    rdf = [_once("rdf", size, "store.hop.rdf/base.json") for size in sizes]
    cached = [sum(file.stat().st_size for file in size.glob("store.hop.rdf/*/*")) for size in sizes]
    changes, removals = ([run(*OURS, job, size) for size in sizes] for job in ("change", "remove"))
    later = zip(warm, famous, changes, removals, strict=True)
    rows = [
        Row("size", "words", words),
        *timing("add, for 1,000 words", "ms", [_per(a.result, n / 1000) for a, n in zip(adds, words, strict=True)]),
        Row("store, for a word", "bytes", [size / n for size, n in zip(stored, words, strict=True)]),
        Row("peak memory in add", "MB", [each.peak_mb for each in adds]),
        Row("peak memory in making the RDF", "MB", [each.peak_mb for each in rdf]),
        Row("peak memory in all else", "MB", [max(job.peak_mb for job in jobs) for jobs in later]),
    ]
    for label, jobs in (("warm", warm), ("most-mentioned entities", famous)):
        for kind in QUERIES:
            rows += timing(f"{kind}, {label}", "ms", [each.result.get(kind) for each in jobs])
    for jobs in (changes, removals):
        rows += (row for step in jobs[0].result for row in timing(step, "ms", [each.result[step] for each in jobs]))
    rows += timing("making all the RDF", "s", [each.result for each in rdf])
    rows.append(Row("RDF cache, for a word", "bytes", [size / n for size, n in zip(cached, words, strict=True)]))
    for clock in ("wall", "processor"):
        shares = [100 * second[clock] / first.result[clock] for first, second in zip(adds, again, strict=True)]
        rows.append(Row("add of the unchanged folder", f"% of the first, {clock}", shares))
    return [("The corpus beside a tenth of it", ["whole", "tenth"], rows)]


def _once(job, folder, makes, *arguments):
    """These take most of the time, so a later run in the same folder takes over what they made, and their figures."""
    record = folder / f"{job}.json"
    if not (record.exists() and any(folder.glob(makes))):
        for path in folder.glob("store.hop*" if job == "add" else "store.hop.rdf"):  # of a run that was cut short
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        record.write_text(json.dumps(run(*OURS, job, folder, *arguments)), encoding="utf-8")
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
    parser.add_argument("--questions", type=_positive, metavar="N", help="time only this many, and as many pairs")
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
