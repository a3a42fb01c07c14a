"""What a set of documents loses by being bound into one PDF, or misread by OCR.

    python benchmarks/messy.py write SET OUT     # SET has docs/ and NAME.questions.jsonl
    python benchmarks/messy.py survival SET OUT

`write` makes three sets under OUT, each with the questions and pairs of SET: `bound` (a letter starts a page), `run-on`
(the letters follow one another, under a running header) and `misread`. `survival` prints the share of the clean
analysis's entities, mentions and facts that each of them keeps. It needs reportlab.
"""

import argparse
import json
import random
import shutil
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer

from hopstone import Document, formats
from hopstone.english.names import name_key
from hopstone.nlp.document import analyse
from hopstone.nlp.normalisation.line_breaks import blocks

VARIANTS = ("bound", "run-on", "misread")
CONFUSIONS = {
    **{"a": "o s", "b": "h", "c": "e", "d": "cl", "e": "c o", "f": "t", "g": "q", "h": "b li", "i": "l 1", "l": "1 I"},
    **{"m": "rn", "n": "u ri", "o": "0 c", "r": "n", "s": "5", "t": "f l", "u": "n v", "w": "vv", "y": "v"},
    **{"B": "8", "I": "l 1", "O": "0", "S": "5", "0": "O", "1": "l I", "5": "S", "8": "B 3", ",": ".", ".": ","},
}


def documents(folder):
    parts = (formats.read(path, path.relative_to(folder).as_posix()) for path in sorted(folder.rglob("*.*")))
    return [part for each in parts for part in each if isinstance(part, Document)]


def misread(text, share, dice):
    places = [at for at, letter in enumerate(text) if letter in CONFUSIONS]
    chosen = set(dice.sample(places, min(round(share * len(text)), len(places))))
    return "".join(dice.choice(CONFUSIONS[c].split()) if at in chosen else c for at, c in enumerate(text))


def bind(texts, path, is_run_on):
    style, story = getSampleStyleSheet()["BodyText"], []
    for text in texts:
        story += [Paragraph(escape(text[start:end]), style) for start, end in blocks(text)]
        story.append(Spacer(0, 24) if is_run_on else PageBreak())

    def decorate(canvas, volume):
        canvas.setFont("Helvetica", 8)
        canvas.drawCentredString(volume.pagesize[0] / 2, 36, str(volume.page))
        if is_run_on:
            canvas.drawString(78, volume.pagesize[1] - 40, "Collected papers, volume 1")

    SimpleDocTemplate(str(path), invariant=True).build(story, onFirstPage=decorate, onLaterPages=decorate)


def write(source, out, share, seed):
    texts, dice = {each.id: each.text for each in documents(source / "docs")}, random.Random(seed)
    for variant in VARIANTS:
        folder = out / variant
        shutil.rmtree(folder / "docs", ignore_errors=True)
        (folder / "docs").mkdir(parents=True)
        if variant == "misread":
            rows = ({"id": name, "text": misread(text, share, dice)} for name, text in texts.items())
            _write_rows(folder / "docs" / "misread.jsonl", rows)
        else:
            bind(texts.values(), folder / "docs" / "volume.pdf", variant == "run-on")
        for file in source.glob("*.jsonl"):
            cases = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
            if variant != "misread":
                cases = [case | {"sources": ["volume.pdf"]} if case.get("sources") else case for case in cases]
            _write_rows(folder / f"{variant}.{file.name.partition('.')[2]}", cases)


def _write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


def findings(folder):
    """The names of the referents, those of each mention's referent, and the facts, all without case or accents."""
    found = {"entities": Counter(), "mentions": Counter(), "facts": Counter()}
    for document in documents(folder):
        analysis = analyse(document)
        names = [None if each.tentative else name_key(each.names[0]) for each in analysis.profiles]
        found["entities"] |= Counter(set(filter(None, names)))
        for sentence in (sentence for passage in analysis.passages for sentence in passage.sentences):
            found["mentions"].update((m.form, names[m.referent]) for m in sentence.mentions if names[m.referent])
            found["facts"].update((names[s.head], s.label, names[s.tail]) for s in sentence.statements)
    return found


def survival(source, out):
    clean = findings(source / "docs")
    for variant in VARIANTS:
        figures = {"variant": variant}
        for kind, found in findings(out / variant / "docs").items():
            shared = (found & clean[kind]).total()
            figures[kind] = {"kept": round(100 * shared / clean[kind].total(), 1), "new": found.total() - shared}
        print(json.dumps(figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["write", "survival"])
    parser.add_argument("source", type=Path, metavar="SET")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--share", type=float, default=0.02, help="of the characters that are misread")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.job == "write":
        write(given.source, given.out, given.share, given.seed)
    else:
        survival(given.source, given.out)
