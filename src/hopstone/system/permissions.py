"""What is made from a file is open to nobody whom that file is closed to."""

import contextlib
import os
import stat
import sys
from pathlib import Path


def inherit(target: Path, model: Path) -> None:
    """Give a file or folder the owner, group and mode of `model`, as far as is allowed. Its owner may always write."""
    with contextlib.suppress(OSError):
        theirs, ours = model.stat(), target.stat()
        mode = file_mode(theirs)
        if stat.S_ISDIR(ours.st_mode):
            mode |= (mode & 0o444) >> 2 | ours.st_mode & stat.S_ISGID
        if (ours.st_uid, ours.st_gid, stat.S_IMODE(ours.st_mode)) != (theirs.st_uid, theirs.st_gid, mode):
            assign(target, mode, theirs.st_uid, theirs.st_gid)


def confine(folder: Path, model: Path) -> None:
    """Close a folder to the group, or to others, if they may not read `model`."""
    with contextlib.suppress(OSError):
        theirs, ours = model.stat(), folder.stat()
        others = theirs.st_mode & stat.S_IROTH
        group = theirs.st_mode & stat.S_IRGRP and (others or theirs.st_gid == ours.st_gid)
        folder.chmod(stat.S_IMODE(ours.st_mode) & ~((0 if group else stat.S_IRWXG) | (0 if others else stat.S_IRWXO)))


def file_mode(model: os.stat_result) -> int:
    return model.st_mode & 0o066 | 0o600


def assign(target: Path | int, mode: int, owner: int, group: int) -> None:
    """Only root may give a file away. If it cannot have the group either, its own gets no more than anybody does."""
    if sys.platform == "win32":  # where a file takes its folder's access list
        return
    with contextlib.suppress(OSError):
        os.chown(target, owner, -1)
    try:
        os.chown(target, -1, group)
    except OSError:
        mode &= ~0o070 | (mode & 0o007) << 3
    with contextlib.suppress(OSError):  # as on a FAT disk, which has no modes
        os.chmod(target, mode)  # noqa: PTH101, since it may be a descriptor
