"""Laying out the speed benchmark's documents and queries, so that every job is given the same."""

import gzip
import json
import shutil
import sys

from speed_jobs import WARM_UP, rows

from hopstone import Document, formats


def spread(items, count):
    """`count` of the items, at even steps. All of them if that is None."""
    count = min(count or len(items), len(items))
    return [items[step * len(items) // count] for step in range(count)]


def as_queries(questions=(), claims=(), pairs=()):
    def scope(case):
        return {"within": case["within"]} if "within" in case else {}

    asked = [(case["question"], scope(case)) for case in questions]
    return {
        "search": asked,
        "ask": asked,
        "verify": [(case["claim"], scope(case)) for case in claims],
        "relate": [(case["head"], case["tail"], {}) for case in pairs],
    }


def lay_out_set(folder, work, most_documents, most_questions, jobs):
    """Write `documents.jsonl` and `queries.json`, and return the number of words."""
    documents = _documents(folder)
    most = most_questions and most_questions + WARM_UP
    questions, claims, pairs = (
        spread([row for file in sorted(folder.glob(f"*.{kind}.jsonl")) for row in rows(file)], most)
        for kind in ("questions", "claims", "pairs")
    )
    questions = questions if {"search", "ask", "process", "stages"} & {*jobs} else []
    claims, pairs = claims if "verify" in jobs else [], pairs if "relate" in jobs else []
    if {*jobs} != {"add"} and max(map(len, (questions, claims, pairs))) <= WARM_UP:
        sys.exit(f"{folder} has too few queries. Put more than {WARM_UP} in NAME.questions.jsonl or NAME.claims.jsonl.")
    if most_documents:
        cases = (*questions, *claims, *pairs)
        wanted = {source for case in cases for source in (*case.get("sources", ()), *case.get("within", ()))}
        sources, others = ([d for d in documents if (d["id"] in wanted) == is_source] for is_source in (True, False))
        room = most_documents - len(sources)
        if room < 0:
            sys.exit(f"The queries rest on {len(sources):,} documents. Raise --documents, or lower --questions.")
        documents = sources + (spread(others, room) if room else [])
    (work / "documents.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents), encoding="utf-8")
    (work / "queries.json").write_text(json.dumps(as_queries(questions, claims, pairs)), encoding="utf-8")
    return sum(len(document["text"].split()) for document in documents)


def _documents(folder):
    if (packed := folder / "docs.jsonl.gz").is_file():
        return _lines(packed)
    if not (folder / "docs").is_dir():
        sys.exit(f"{folder} is not a set: it has neither docs.jsonl.gz nor a folder docs. For any folder use --scale.")
    parts = (p for file in _files(folder / "docs") for p in formats.read(file, str(file.relative_to(folder / "docs"))))
    return [{"id": part.id, "title": part.title, "text": part.text} for part in parts if isinstance(part, Document)]


def _lines(path):
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            found = [json.loads(line) for line in lines if line.strip()]
        return [{"id": r.get("id", str(n)), "title": r.get("title"), "text": r["text"]} for n, r in enumerate(found)]
    except (OSError, ValueError, KeyError, AttributeError) as error:
        sys.exit(f'Cannot read {path} ({error!r}). Each line must be a JSON object with a "text".')


def _files(folder):
    return [file for file in sorted(folder.rglob("*")) if file.is_file() and formats.can_read(file)]


def lay_out_scale(source, work, most):
    """Make the folders of the whole and of its tenth, and return them. A file of middling size is kept in `extra`.

    The tenth is every tenth file in order of size, so that its files are as long as the whole's.
    """
    if not source.is_dir():
        (unpacked := work / "unpacked").mkdir(exist_ok=True)
        for number, row in enumerate(spread(_lines(source), most and most + 1)):
            if not (file := unpacked / f"{number}.jsonl").exists():  # or it would count as changed
                file.write_text(json.dumps(row) + "\n", encoding="utf-8")
        source = unpacked
    files = sorted(spread(_files(source), most and most + 1), key=lambda file: file.stat().st_size)
    if len(files) <= 10:
        sys.exit(f"There are only {len(files)} documents. A tenth and one to hold back take at least 11.")
    extra = files.pop(len(files) // 2)
    for name, chosen in (("extra", [extra]), ("whole/folder", files), ("tenth/folder", files[4::10])):
        for file in chosen:
            copy = work / name / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists():
                shutil.copy2(file, copy)
    return work / "whole", work / "tenth"
