"""Reading a public data set's files, plain or gzipped. One that is missing or damaged raises `InputError`."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from hopstone.errors import InputError


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except (UnicodeDecodeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is damaged, or is not UTF-8 text. Download it again.") from error
    except OSError as error:
        raise InputError.unreadable(path, error) from error


def read_json(path: Path) -> Any:
    return _parsed(read_text(path), str(path))


def read_jsonl(path: Path) -> list[Any]:
    lines = enumerate(read_text(path).split("\n"), 1)
    return [_parsed(line, f"{path}, line {number},") for number, line in lines if line.strip()]


def _parsed(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{where} is not JSON ({error.msg}). Download it again.") from error
