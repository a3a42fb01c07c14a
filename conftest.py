"""What tests need of the machine: other programs, and files that cannot be written."""

import ctypes
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest


def _required(*names):
    """A program's path. Without it the test is skipped, or in CI fails."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"This test needs {names[0]}, which is not on PATH. `make programs` installs it.")


@pytest.fixture(scope="session")
def chromium():
    return _required("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def firefox():
    return _required("firefox-esr", "firefox")


@pytest.fixture(scope="session")
def tesseract():
    return _required("tesseract")


@pytest.fixture(scope="session")
def soffice():
    """LibreOffice, with Writer, Calc and Impress."""
    return _required("soffice", "libreoffice")


@pytest.fixture
def unprivileged():
    """Calls a function in a thread that file modes bind, even if the tests are run by root."""

    def drop_capabilities():  # on Linux each thread has its own
        version, this_thread = 0x20080522, 0
        assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(version, this_thread), (ctypes.c_uint32 * 6)()) == 0

    if os.name != "posix" or (os.geteuid() == 0 and sys.platform != "linux"):
        pytest.skip("needs file modes that bind")
    with ThreadPoolExecutor(1, initializer=drop_capabilities if os.geteuid() == 0 else None) as thread:
        yield lambda function: thread.submit(function).result()


@pytest.fixture
def read_only(unprivileged):
    """Calls a function while a folder and all that is in it cannot be written."""

    def call(folder, function):
        modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
        try:
            for path, mode in modes.items():
                path.chmod(mode & ~0o222)
            return unprivileged(function)
        finally:
            for path, mode in modes.items():
                path.chmod(mode)

    return call
