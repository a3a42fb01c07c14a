"""The parser's learned decisions, and their files."""

import functools
import gzip
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hopstone.amr.classifier import Classifier
from hopstone.amr.concepts import Lexicon
from hopstone.amr.roles import RoleModel
from hopstone.errors import ModelError

FOLDER = Path(__file__).parent.parent / "models" / "weights" / "amr"


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    entity_types: Classifier
    roles: RoleModel

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        tables = {"readings": self.lexicon.readings, "weights": self.lexicon.weights, "frames": self.roles.frames}
        text = json.dumps(tables, sort_keys=True, separators=(",", ":"))
        (folder / "lexicon.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        for name, classifier in (("entity_types", self.entity_types), ("roles", self.roles.classifier)):
            np.savez_compressed(folder / f"{name}.npz", allow_pickle=False, **classifier.arrays())


@functools.cache
def load(folder: Path = FOLDER) -> Model:
    """The model in a folder, read once a process."""
    try:
        tables = json.loads(gzip.decompress((folder / "lexicon.json.gz").read_bytes()))
        with np.load(folder / "entity_types.npz") as types, np.load(folder / "roles.npz") as roles:
            return Model(
                Lexicon(tables["readings"], tables["weights"]),
                Classifier.from_arrays(types),
                RoleModel(Classifier.from_arrays(roles), tables["frames"]),
            )
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"Cannot read the AMR parser's weights in {folder} ({error}). Reinstall Hopstone.") from error
