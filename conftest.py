"""The programs that some tests need. Each fixture gives one's path. Without it a test is skipped, or in CI fails."""

import os
import shutil

import pytest


def _required(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"This test needs {names[0]}, which is not on PATH. `make programs` installs it.")


@pytest.fixture(scope="session")
def chromium():
    return _required("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def tesseract():
    return _required("tesseract")


@pytest.fixture(scope="session")
def soffice():
    """LibreOffice, with Writer, Calc and Impress."""
    return _required("soffice", "libreoffice")
