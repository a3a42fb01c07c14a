"""Adding on a real Ray cluster of two nodes, which keeps to loopback and reports nothing."""

import contextlib
import importlib.util
import io
import json
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from hopstone import Document, HopstoneError, InputError, ModelError, demo
from hopstone.api.adding import cluster, ray_pool, workers
from hopstone.models.all import fetch_for_adding
from hopstone.models.cache import models_folder
from hopstone.records.analysis import Analysis, PassageRecord

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the ray extra")

# The head node has no core, like a laptop that has joined a cluster. Input replaces or removes the other node.
CLUSTER = """
import sys
from ray._private.node import Node
from ray.cluster_utils import Cluster

Node.start_api_server  # if this is renamed, fail: that server asks cloud metadata services even with reporting off
Node.start_api_server = lambda *_, **__: None
small = dict(node_ip_address="127.0.0.1", object_store_memory=80 << 20, include_log_monitor=False)
cluster = Cluster()
cluster.add_node(num_cpus=0, include_dashboard=False, no_monitor=True, **small)
node = cluster.add_node(num_cpus=2, **small)
print(cluster.address, flush=True)
for order in sys.stdin:
    doomed, node = node, cluster.add_node(num_cpus=2, **small) if "replace" in order else None
    cluster.remove_node(doomed, allow_graceful=node is None)  # a killed node is only missed after half a minute
    print("done", flush=True)
"""


@pytest.fixture(scope="module")
def nodes():
    """The cluster's parent process, which ends it when its input closes."""
    fetch_for_adding()
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:  # a short path
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("ORT_DISABLE_TELEMETRY", "1")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        Path(folder, "torch.py").write_text("raise ImportError")  # as in a plain install, and quicker
        own = {"HOME": folder, "RAY_TMPDIR": folder, "HOPSTONE_MODELS": str(models_folder())}
        own |= {"PYTHONPATH": os.pathsep.join([folder, *sys.path]), "RAY_enable_worker_prestart": "0"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", CLUSTER]
        with subprocess.Popen(command, env=os.environ | own, start_new_session=True, **pipes) as parent:
            try:
                yield parent
            finally:
                parent.stdin.close()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    parent.wait(30)
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(parent.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def address(nodes):
    line = nodes.stdout.readline().strip()
    assert line.startswith("127.0.0.1:")
    return line


@pytest.fixture
def sham(monkeypatch, tmp_path):
    """Analysis without models, a document to a batch. A text may tell its worker to die, stall or lack a model."""

    def analyse(documents, parser):
        for document in documents:
            if document.text == "die":
                os._exit(1)
            if document.text == "stall once" and not (tmp_path / "stalled").exists():
                (tmp_path / "stalled").touch()
                time.sleep(600)
            if document.text == "no model":
                raise ModelError("Could not fetch the model.")
        return [Analysis([], [PassageRecord(0, each.text, "", bytes(768), [])]) for each in documents]

    monkeypatch.setattr(workers, "_analyse", analyse)
    monkeypatch.setattr(workers, "_BATCH", 1)


def tell(nodes, order):
    print(order, file=nodes.stdin, flush=True)
    assert nodes.stdout.readline() == "done\n"


def rows(collection):
    with contextlib.closing(sqlite3.connect(collection.path)) as database:
        tables = "documents segments turns passages passage_words sentences graphs profiles referents mentions".split()
        tables += "events facts entities names".split()
        return {table: sorted(database.execute(f"SELECT * FROM {table}"), key=repr) for table in tables}


@needs_ray
def test_the_store_equals_a_local_one_though_a_worker_is_killed(address, collect, monkeypatch, tmp_path):
    local, remote, log = collect(), collect(), tmp_path / "log"
    added = local.add(demo.FOLDER, workers=1).added

    def watched(batch, parser):
        from hopstone.api.adding.workers import _analyse
        from hopstone.models.syntax import pipeline

        if batch[0].id.endswith("obituary-1921.txt") and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        outcomes = _analyse(batch, parser)
        with log.open("a") as file:
            print(os.getpid(), pipeline.cache_info().misses, file=file)
        return outcomes

    monkeypatch.setattr(workers, "_analyse", watched)
    monkeypatch.setattr(workers, "_BATCH", 1)
    report = remote.add(demo.FOLDER, ray=address)
    assert (report.added, report.failed, (tmp_path / "killed").exists()) == (added, (), True)
    assert rows(remote) == rows(local)
    facts = remote.facts(status=None)
    assert facts == local.facts(status=None)
    assert rows(remote)["segments"] and any(fact.time for fact in facts)
    assert any("denied" in event for event in rows(remote)["events"])
    assert remote.search("Who founded the observatory?") == local.search("Who founded the observatory?")
    processes, loads = zip(*map(str.split, log.read_text().splitlines()), strict=True)
    assert (len(processes), set(loads)) == (added, {"1"})
    assert len(set(processes) - {str(os.getpid())}) in (2, 3)


@needs_ray
def test_a_document_that_kills_every_worker_fails_alone(address, sham, command, monkeypatch):
    monkeypatch.setattr(workers, "_BATCH", 8_000)
    for text in ("before", "die", "later"):
        Path(f"{text}.txt").write_text(text)
    on_termination = signal.getsignal(signal.SIGTERM)
    status, out, err = command("add", "before.txt", "die.txt", "later.txt", "--ray", address, "--json")
    assert [failure["source"] for failure in json.loads(out)["failed"]] == ["die.txt"]
    assert (status, "Every worker that analysed die.txt died" in err) == (1, True)
    assert command("status", "--documents")[1].split() == ["before.txt", "later.txt"]
    assert not sys.modules["ray"].is_initialized()
    assert signal.getsignal(signal.SIGTERM) == on_termination


@pytest.fixture(scope="class")
def ray(address):
    import ray

    ray.init(address, log_to_driver=False)
    yield ray
    ray.shutdown()


@needs_ray
@pytest.mark.usefixtures("ray")
class TestWithTheCallersConnection:
    @pytest.mark.parametrize(("count", "most"), [(None, 7), (2, 2)])
    def test_few_documents_are_in_flight(self, ray, address, sham, collect, count, most):
        notes, ahead = collect(), []

        def documents():
            for number in range(20):
                ahead.append(number + 1 - len(notes.documents()))
                yield Document(str(number), f"Text {number}")

        assert notes.add(documents(), ray=address, workers=count).added == 20
        assert (max(ahead), ray.is_initialized()) == (most, True)

    def test_another_cluster_is_refused(self, address, collect):
        with pytest.raises(InputError, match=f"connected to Ray at {address}"):
            collect().add([], ray=closed_port())

    def test_a_node_without_its_models_stops_the_run(self, address, sham, collect):
        with pytest.raises(ModelError, match=f"^On the Ray node {socket.gethostname()}: Could not fetch"):
            collect().add_stream(io.BytesIO(b"no model"), "a.txt", ray=address)

    @pytest.mark.parametrize("name", ["version", "recipe"])
    def test_another_version_is_refused(self, address, collect, monkeypatch, name):
        monkeypatch.setattr(cluster, name, lambda *_: "99")
        with pytest.raises(HopstoneError, match=r"has Hopstone .* this machine has .*99.* Install the same"):
            collect().add([], ray=address)

    def test_a_node_that_joins_late_is_checked_too(self, address, sham, collect, monkeypatch):
        monkeypatch.setattr(cluster, "recipe", lambda: "99")
        monkeypatch.setattr(ray_pool.RayPool, "check_nodes", lambda _: None)
        with pytest.raises(HopstoneError, match="Install the same"):
            collect().add(Document("a", "Text"), ray=address)

    def test_a_node_without_hopstone_is_refused(self, address, collect, monkeypatch, tmp_path):
        (tmp_path / "hopstone.py").write_text("raise ModuleNotFoundError('not here')")
        monkeypatch.setattr(workers, "_ENVIRONMENT", {"PYTHONPATH": str(tmp_path)})
        with pytest.raises(HopstoneError, match=r"has no working Hopstone \(not here\)"):
            collect().add([], ray=address)

    def test_workers_that_keep_dying_stop_the_run(self, address, sham, collect, monkeypatch):
        monkeypatch.setattr(ray_pool, "_MOST_DEATHS", 2)
        monkeypatch.setattr(ray_pool, "_TRIES_ALONE", 1)
        with pytest.raises(HopstoneError, match="keep dying"):
            collect().add([Document("a", "die"), Document("b", "die")], ray=address)

    def test_the_documents_of_a_killed_node_go_to_another(self, nodes, address, sham, collect, tmp_path):
        def documents():
            yield Document("a", "stall once")
            for _ in range(1200):
                time.sleep(0 if (tmp_path / "stalled").exists() else 0.1)
            assert (tmp_path / "stalled").exists()
            tell(nodes, "replace")
            yield Document("b", "Text")

        report = collect().add(documents(), ray=address)
        assert (report.added, report.failed) == (2, ())

    def test_the_loss_of_the_last_node_keeps_what_was_added(self, nodes, address, sham, collect, monkeypatch):
        """It must come last."""

        def documents():
            yield Document("a", "Kept")
            tell(nodes, "remove")
            yield Document("b", "Too late")

        monkeypatch.setattr(ray_pool, "_WAIT_FOR_A_NODE", 0)
        notes = collect()
        with pytest.raises(HopstoneError, match="lost every node"):
            notes.add(documents(), ray=address, workers=1)
        assert notes.documents() == ["a"]
        with pytest.raises(HopstoneError, match="no node with a core"):
            notes.add([], ray=address)


def closed_port():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{own.getsockname()[1]}"


@needs_ray
def test_a_cluster_that_does_not_answer_is_not_started(collect):
    with pytest.raises(HopstoneError, match=r"No Ray cluster answers at 127\.0\.0\.1:.*ray start --head"):
        collect().add(Document("a", "Text"), ray=closed_port())


@pytest.mark.parametrize("address", ["local", "auto", "", "localhost", "localhost:port", "ray://localhost:1", 6379])
def test_only_a_host_and_port_is_an_address(collect, monkeypatch, address):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(InputError, match="HOST:PORT"):
        collect().add([], ray=address)


def test_without_ray_the_error_names_the_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    status, _, err = command("add", ".", "--ray", closed_port())
    assert (status, "hopstone[ray]" in err) == (1, True)
