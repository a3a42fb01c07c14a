"""Downloading a model's files, each source through its own client.

A download fails at once if there is no network, gives up if it stalls, and stops at Ctrl-C.
"""

import concurrent.futures
import contextlib
import hashlib
import os
from pathlib import Path

from hopstone.models.pins import REVISIONS
from hopstone.system import network

_PATIENCE = 30  # seconds without a byte


def from_hub(repository: str, name: str) -> Path:
    """A file of a model at its pinned revision, in Hugging Face's own cache."""
    import huggingface_hub as hub
    from huggingface_hub import constants
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    constants.HF_HUB_DISABLE_TELEMETRY = True  # the client may have been imported before Hopstone could tell it
    revision = REVISIONS[repository]
    token = os.environ.get("HF_TOKEN") or False  # the models are public, and a saved login would say who is asking
    if not isinstance(hub.try_to_load_from_cache(repository, name, revision=revision), str):
        url = hub.hf_hub_url(repository, name, revision=revision)
        try:  # the download itself would try for half a minute to find a network that is not there
            with contextlib.suppress(HfHubHTTPError):
                hub.get_hf_file_metadata(url, token=token, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        except OfflineModeIsEnabled:
            raise OSError("HF_HUB_OFFLINE is set") from None
        except Exception as error:  # its HTTP library differs from version to version
            raise OSError(network.reason(error)) from error
    return Path(hub.hf_hub_download(repository, name, revision=revision, token=token))


def from_conda(channel: str, package: str, size: int, sha256: str, folder: Path) -> None:
    """Unpack a package, given by its path in the channel, into the folder."""
    from anyio.from_thread import start_blocking_portal
    from huggingface_hub.utils import tqdm  # the other models' progress bar, with the same switch to hide it
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer, extract
    from tqdm.utils import CallbackIOWrapper

    archive, url = folder.with_suffix(".conda"), Channel(channel).base_url + package
    with (
        archive.open("wb") as file,
        tqdm(desc=Path(package).stem, total=size, unit="B", unit_scale=True) as bar,
        start_blocking_portal() as portal,  # a thread for the event loop, since a notebook has its own in this one
    ):
        writer = CallbackIOWrapper(bar.update, file, "write")
        download, had = portal.start_task_soon(download_to_writer, Client(), url, writer), 0
        while not concurrent.futures.wait([download], _PATIENCE).done:
            if had == (had := file.tell()):
                raise TimeoutError(f"nothing came for {_PATIENCE} seconds")
        download.result()
    if hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
        raise OSError("the download does not match its SHA-256")
    extract(archive, folder)
