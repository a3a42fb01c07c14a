"""How long the readers take over large files, and how soon they refuse hostile ones, under a 2 GB memory cap.

python benchmarks/reader_limits.py
"""

import gzip
import resource
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from hopstone import Document, InputError, formats

CAP = 2 * 1024**3
SENTENCE = b"Ada Vane was born in Leeds. "


def large(folder: Path) -> Iterator[Path]:
    for name, member in (("thousandfold.zip", "a.txt"), ("thousandfold.docx", "word/document.xml")):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(member, "w") as file:
            file.writelines([b"a" * 1_000_000] * 1000)
        yield folder / name
    (folder / "thousandfold.txt.gz").write_bytes(gzip.compress(b"a" * 10_000_000) * 100)
    yield folder / "thousandfold.txt.gz"
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    (folder / "entities.xml").write_text(f'<!DOCTYPE m [<!ENTITY e0 "ha">{entities}]><mediawiki>&e9;</mediawiki>')
    yield folder / "entities.xml"
    wrappings = {".json": b'{"text": "%b"}', ".eml": b"From: a@example.org\n\n%b", ".xml": b"<mediawiki><page>%b"}
    for suffix in (".txt", ".md", ".html", ".csv", ".jsonl", ".amr", *wrappings):
        (path := folder / f"one-line{suffix}").write_bytes(wrappings.get(suffix, b"%b") % (SENTENCE * 1_800_000))
        yield path


def timed(label: str, paths: list[Path]) -> None:
    start = time.perf_counter()
    parts = [part for path in paths for part in formats.read(path, path.name)]
    errors = [str(part).rpartition("/")[2] for part in parts if isinstance(part, InputError)]
    outcome = errors[0] if errors else f"{sum(isinstance(part, Document) for part in parts):,} documents"
    print(f"{label:22}{time.perf_counter() - start:6.2f} s  {outcome}", flush=True)


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    with tempfile.TemporaryDirectory() as name:
        for path in large(folder := Path(name)):
            timed(path.name, [path])
            path.unlink()
        for suffix in (".txt", ".html"):
            paths = [folder / f"{number}{suffix}" for number in range(10_000)]
            for path in paths:
                path.write_bytes(SENTENCE * 70)
            timed(f"10,000 {suffix} files", paths)


if __name__ == "__main__":
    main()
