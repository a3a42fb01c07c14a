import itertools
import sys

import pytest

import hopstone
from hopstone import __main__ as cli
from hopstone import demo


@pytest.fixture(scope="session")
def aldermere(tmp_path_factory):
    """The demo corpus, for tests that only read."""
    with hopstone.Collection(tmp_path_factory.mktemp("demo") / "demo.hop") as collection:
        collection.add(demo.FOLDER)
        yield collection


@pytest.fixture
def collect(tmp_path):
    """Makes a collection from texts, which get the ids a, b, c ..., or from Documents."""
    opened = []
    numbers = itertools.count()

    def make(*texts):
        opened.append(hopstone.Collection(tmp_path / f"{next(numbers)}.hop"))
        opened[-1].add(
            text if isinstance(text, hopstone.Document) else hopstone.Document(chr(ord("a") + i), text)
            for i, text in enumerate(texts)
        )
        return opened[-1]

    yield make
    for collection in opened:
        collection.close()


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HOPSTONE_STORE", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hopstone", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return run
