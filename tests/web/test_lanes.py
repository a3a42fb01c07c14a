"""Nothing quick waits behind something slow."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hopstone import Collection


@pytest.mark.parametrize(
    ("method", "request_line", "body"),
    [("ask", "GET /api/ask?q=Who", None), ("findings", "POST /api/verify", {"text": "Ada Vane was an engraver."})],
)
def test_search_and_browsing_are_answered_while_the_models_are_busy(api, monkeypatch, method, request_line, body):
    begun, released, original = threading.Event(), threading.Event(), getattr(Collection, method)

    def held(*arguments, **options):
        begun.set()
        released.wait()
        return original(*arguments, **options)

    monkeypatch.setattr(Collection, method, held)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(api.request, *request_line.split(), json=body)
        try:
            assert begun.wait(api.timeout.read)
            for route in ("search?q=comet", "completions?q=ada", "facts?entity=ada-vane", "dossier?entity=ada-vane"):
                assert api.get(f"/api/{route}").status_code == 200
        finally:
            released.set()
        assert slow.result().status_code == 200
