import os
import subprocess
import sys

from hopstone.models.cache import models_folder


def test_a_query_leaves_no_usage_report_behind(aldermere, tmp_path):
    """ONNX Runtime files a device id and its events in the user's cache, unless it is told not to in time."""
    untold = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment = untold | {"HOME": str(tmp_path), "HOPSTONE_MODELS": str(models_folder())}
    search = [sys.executable, "-m", "hopstone", "search", "engraving", "--store", aldermere.path]
    assert "Piet Oost" in subprocess.run(search, env=environment, capture_output=True, text=True, check=True).stdout
    assert list(tmp_path.rglob("*")) == []
