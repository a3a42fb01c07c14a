"""The recipe changes with whatever can change an analysis, and not with the rest."""

import re
import shutil

import pytest

from hopstone.api.adding import recipe
from hopstone.models import pins

now = recipe.recipe.__wrapped__


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = shutil.copytree(recipe._PACKAGE, tmp_path_factory.mktemp("recipe") / "hopstone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recipe, "_PACKAGE", copy)
        yield copy


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("english/words.toml", True),
        ("english/new.toml", True),
        ("nlp/mentions/values.py", True),
        ("models/bert.py", True),
        ("models/weights/amr/roles.npz", True),
        ("models/weights/verbalize/lexicon.json.gz", True),
        ("models/weights/new/inner/labels.txt", True),
        ("models/weights/amr/CARD.md", False),
        ("models/weights/answering/calibration.json", False),
        ("nlp/__pycache__/dates.pyc", False),
        ("english/.DS_Store", False),
        ("web/app.py", False),
    ],
)
def test_a_changed_file(package, name, matters):
    before = now()
    (package / name).parent.mkdir(parents=True, exist_ok=True)
    with (package / name).open("ab") as file:
        file.write(b"#")
    assert (now() != before) == matters


def test_a_new_revision_of_the_encoder(monkeypatch):
    before = now()
    monkeypatch.setitem(pins.REVISIONS, pins.ENCODER, "0" * 40)
    assert now() != before


def test_windows_line_ends_make_no_difference(package):
    before, words = now(), package / "english" / "words.toml"
    words.write_bytes(words.read_bytes().replace(b"\n", b"\r\n"))
    assert now() == before


def test_all_that_the_analysis_imports_is_an_ingredient():
    modules = {name.removesuffix(".py").removesuffix("/__init__") for name in recipe.ingredients()}
    sources = (recipe._PACKAGE / name for name in recipe.ingredients() if re.fullmatch(r"(nlp|amr)/.*\.py", name))
    imported = {each for source in sources for each in re.findall(r"from hopstone\.(\S+) import", source.read_text())}
    others = {name for name in imported if name.replace(".", "/") not in modules}
    assert {name.partition(".")[0] for name in others} <= {"errors", "records"}, others
