"""Call a server from many clients at once while `hopstone add` writes to its store, and watch its memory.

    python benchmarks/load.py STORE DOCUMENTS

It works on a copy of STORE. DOCUMENTS, a file or a folder, must keep `add` busy for the whole run. Each client sends
one request after another, without a pause, to the routes that read. The models and the bounded caches take their
memory as they are first used, so each route is called for some `--rounds` beforehand, and the first `--warm-up`
seconds are not counted. Nor are the pages of the models' files, which the system maps in as new words need them.

The run passes if every reply is a 200, and if the server's own memory in the last quarter of the run is within
`--tolerance` of that in the first. The exit status is 1 if it does not.
"""

import argparse
import contextlib
import json
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path

import httpx
import psutil

HOPSTONE = [sys.executable, "-m", "hopstone"]
QUESTIONS = ["Where was {} born?", "When did {} die?", "Who was the father of {}?", "What did {} found?"]
OF_AN_ENTITY = ["summary", "mentions", "facts", "neighbours", "timeline", "conflicts", "dossier"]
SPARQL = "SELECT ?name ?born { ?who wdt:P569 ?born; schema:name ?name } LIMIT 20"


def requests(dice, names, documents):
    """One of each kind. `names` has each entity's by its id."""
    ((id, one), (other_id, other)), document = dice.sample(list(names.items()), 2), dice.choice(documents)
    return [
        ("/api/ask", {"q": dice.choice(QUESTIONS).format(one)}),
        ("/api/relate", {"head": id, "tail": other_id}),
        ("/api/verify", {"text": f"{one} was born in 1850. {other} married {one}."}),
        ("/api/search", {"q": one}),
        ("/api/completions", {"q": one[:3]}),
        *((f"/api/{route}", {"entity": id}) for route in OF_AN_ENTITY),
        ("/api/overview", {}),
        ("/api/review", {"limit": 1}),
        ("/api/excerpt", {"document": document}),
        ("/api/triples", {"document": document, "sentence": 0}),
        ("/api/documents", {}),
        ("/api/status", {}),
        ("/sparql", {"query": SPARQL}),
        ("/", {}),
    ]


def send(client, route, parameters):
    return client.post(route, json=parameters) if route == "/api/verify" else client.get(route, params=parameters)


def call(url, seed, names, documents, log, stop):
    dice = random.Random(seed)
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        while not stop.is_set():
            route, parameters = dice.choice(requests(dice, names, documents))
            began = time.monotonic()
            try:
                response = send(client, route, parameters)
                error = None if response.status_code == 200 else f"{response.status_code} {response.text}"
            except httpx.HTTPError as failure:
                error = repr(failure)
            log.append((began, time.monotonic() - began, route, error))


@contextlib.contextmanager
def running(*arguments):
    with subprocess.Popen([*HOPSTONE, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def measure(store, options):
    with running("serve", "--store", store, "--port", 0) as server:
        url = re.search(r"http://\S+/", server.stdout.readline())[0]

        def get(route, **parameters):
            return httpx.get(url + route, params=parameters, timeout=None, trust_env=False).raise_for_status().json()

        names = {each["entity"]["id"]: each["entity"]["name"] for each in get("api/completions", limit=100)["items"]}
        documents = [each["id"] for each in get("api/documents", limit=500)["items"] if each["words"]]
        with httpx.Client(base_url=url, timeout=None, trust_env=False) as client:
            for round in range(options.rounds):
                for route, parameters in requests(random.Random(f"round {round}"), names, documents):
                    send(client, route, parameters).raise_for_status()
        log, stop, memory = [], threading.Event(), []
        clients = [
            threading.Thread(target=call, args=(url, seed, names, documents, log, stop))
            for seed in range(options.clients)
        ]
        with running("add", options.documents, "--store", store, "--workers", 1) as add:
            for client in clients:
                client.start()
            time.sleep(options.warm_up)
            before, began = get("api/documents", limit=1)["total"], time.monotonic()
            while time.monotonic() < began + options.seconds:
                memory.append(psutil.Process(server.pid).memory_info())
                time.sleep(0.5)
            stop.set()
            was_adding, added = add.poll() is None, get("api/documents", limit=1)["total"] - before
            for client in clients:
                client.join()
    return report(log, began, memory) | {"documents added meanwhile": added, "add ran throughout": was_adding}


def report(log, began, memory):
    times = defaultdict(list)
    for when, seconds, route, _ in log:
        if when >= began:
            times[route].append(seconds)
    size = len(memory) // 4
    own = [(each.rss - each.shared) / 1e6 for each in memory]
    return {
        "requests": sum(map(len, times.values())),
        "errors": [f"{route}: {error}" for _, _, route, error in log if error],  # those of the warm-up too
        "memory in each quarter, MB": [round(statistics.median(own[at * size :][:size])) for at in range(4)],
        "most, with the mapped files, MB": round(max(each.rss for each in memory) / 1e6),
        "seconds, median and most": {
            route: f"{statistics.median(each):.2f} {max(each):.2f}" for route, each in sorted(times.items())
        },
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", type=Path)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--warm-up", type=float, default=45)
    parser.add_argument("--tolerance", type=float, default=0.02, help="the share by which memory may differ")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "load.hop"
        with (
            contextlib.closing(sqlite3.connect(f"{options.store.absolute().as_uri()}?mode=ro", uri=True)) as original,
            contextlib.closing(sqlite3.connect(copy)) as copied,
        ):
            original.backup(copied)
        found = measure(copy, options)
    first, *_, last = found["memory in each quarter, MB"]
    was_tried = found["add ran throughout"] and found["documents added meanwhile"] > 0
    found["passed"] = was_tried and not found["errors"] and last <= first * (1 + options.tolerance)
    print(json.dumps(found, indent=2))
    sys.exit(not found["passed"])


if __name__ == "__main__":
    main()
