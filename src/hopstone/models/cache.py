"""The folder that holds the models, one subfolder each.

A subfolder appears whole or not at all, so a download that was cut short is simply started again.
Once the subfolders exist nothing touches the network, and the folder can be copied to a machine that has none.
"""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from hopstone.errors import ModelError


def models_folder() -> Path:
    """`HOPSTONE_MODELS`, or else the user's cache folder."""
    chosen = os.environ.get("HOPSTONE_MODELS")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("hopstone") / "models"


def cached(name: str, source: str, build: Callable[[Path], None]) -> Path:
    """The subfolder `name`. If it is not there yet, `build` fills it from `source`."""
    folder = models_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f".{name}.lock"):
            if not folder.is_dir():  # another process may have made it while this one waited
                _make(folder, build)
    except Exception as error:  # each download client has exceptions of its own
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelError(
            f"Could not fetch the model {name} from {source} into {folder.parent} ({cause}). Check the connection "
            "and try again, or run `hopstone models` elsewhere and set HOPSTONE_MODELS to a copy of its folder."
        ) from error
    return folder


def _make(folder: Path, build: Callable[[Path], None]) -> None:
    draft = folder.with_name(f".{folder.name}.draft") / folder.name
    shutil.rmtree(draft.parent, ignore_errors=True)  # what a process that was killed has left
    try:
        draft.mkdir(parents=True)
        build(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)


def check_edition(folder: Path, found: str, pinned: str) -> None:
    """Another edition would give other results, under the name of this one."""
    if found != pinned:
        raise ModelError(
            f"The model in {folder} is {found}, and this Hopstone needs {pinned}. "
            "Delete that folder to have the right one fetched."
        )


def damaged(folder: Path, error: Exception) -> ModelError:
    """The error for a model that is on disk and does not load."""
    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
    return ModelError(f"The model in {folder} does not load ({cause}). Delete that folder to have it fetched again.")
