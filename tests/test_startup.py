"""What a process loads, seen from a fresh one."""

import subprocess
import sys

import pytest

import hopstone

MODEL_LIBRARIES = set("huggingface_hub lemminflect numpy onnx onnxruntime safetensors spacy thinc".split())
MODEL_LIBRARIES |= {"tokenizers", "torch", "transformers"}
COMMAND = "from hopstone.__main__ import main; main()"


def run(code, *arguments):
    """What the code prints, and the packages that it has loaded when it ends."""
    listing = "import atexit, sys; atexit.register(lambda: print(*(n for n, m in sys.modules.items() if m)))\n"
    done = subprocess.run([sys.executable, "-c", listing + code, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *printed, loaded = done.stdout.splitlines()
    return "\n".join(printed), {name.partition(".")[0] for name in loaded.split()}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("startup") / "one.hop") as collection:
        collection.add(hopstone.Document("a", "Ada Vane was born in Leeds."))
    return collection.path


def test_importing_loads_no_model_library():
    _, loaded = run("import hopstone")
    assert "hopstone" in loaded
    assert not loaded & MODEL_LIBRARIES


@pytest.mark.parametrize("words", [["--help"], ["ask", "--help"], ["lab", "--help"]])
def test_help_loads_no_model_library(words):
    printed, loaded = run(COMMAND, *words)
    assert "Usage: hopstone" in printed
    assert not loaded & MODEL_LIBRARIES


def test_status_loads_no_model_library(store):
    printed, loaded = run(COMMAND, "status", "--store", store)
    assert "one.hop" in printed
    assert not loaded & MODEL_LIBRARIES


def test_a_short_lived_process_answers_without_torch_and_is_put_back_as_it_was(store):
    code = """
import gc, hopstone
from hopstone.models.startup import short_lived
thresholds = gc.get_threshold()
with short_lived(), hopstone.Collection(sys.argv[1]) as collection:
    before = gc.get_stats()
    print(collection.ask("Where was Ada Vane born?").text, gc.get_stats() == before)
print("torch" in sys.modules, gc.isenabled(), gc.get_threshold() == thresholds)
"""
    printed, loaded = run(code, store)
    assert printed == "Leeds True\nFalse True True"
    assert loaded & {"spacy", "torch"} == {"spacy"}
