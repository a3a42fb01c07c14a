"""Analysing batches on a Ray cluster. Ray keeps a worker process for each core, so each loads the models once."""

import functools
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from hopstone.api.adding import cluster
from hopstone.errors import HopstoneError, ModelError
from hopstone.records import Document
from hopstone.records.analysis import Analysis

_TRIES_ALONE = 2  # on a cluster, a second death may be chance too
_MOST_DEATHS = 3  # documents in a row, after which they cannot be to blame
_WAIT_FOR_A_NODE = 60.0  # seconds, once the last one with a core has gone
_GLANCE = 2.0  # seconds between two looks at the cluster while a result is awaited


class RayPool:
    """Results come in the order given. A dead worker costs nothing, and a document that kills them all fails alone."""

    def __init__(
        self, ray: Any, analyse: Callable[[list[Document]], list[Analysis | str]], environment: dict[str, str]
    ) -> None:
        self._ray, self._analyse, self._edition = ray, analyse, cluster.edition()
        # Ray's own retries would send the whole batch again, and without end if it ran out of memory.
        self._errand = ray.remote(max_retries=0, runtime_env={"env_vars": environment})(cluster.errand())
        self._flying: deque[tuple[list[Document], Any]] = deque()
        self._deaths = 0

    def check_nodes(self) -> None:
        """Refuse an unfit node before any document is sent. One that joins later is found out by its first batch."""
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        nodes = [node["NodeID"] for node in self._ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
        if not nodes:
            raise HopstoneError("The Ray cluster has no node with a core to work on. Add one with `ray start`.")
        places = (NodeAffinitySchedulingStrategy(node, soft=True) for node in nodes)
        tasks = [self._errand.options(num_cpus=0, scheduling_strategy=at).remote(self._edition, None) for at in places]
        for task in tasks:
            self._result(task)

    def cores(self) -> int:
        """As of now: nodes come and go."""
        return int(self._ray.cluster_resources().get("CPU", 0))

    def submit(self, documents: list[Document]) -> None:
        self._flying.append((documents, self._start(documents) if documents else None))

    def next_result(self) -> list[Analysis | str]:
        documents, task = self._flying.popleft()
        outcomes = self._result(task) if documents else []
        if outcomes is None:
            return [self._alone(document) for document in documents]
        if outcomes:
            self._deaths = 0
        return outcomes

    def stop(self) -> None:
        """What is in flight runs out by itself. Cancelling a task just as it ends can make Ray abort this process."""
        self._flying.clear()

    def _alone(self, document: Document) -> Analysis | str:
        for _ in range(_TRIES_ALONE):
            if outcomes := self._result(self._start([document])):
                self._deaths = 0
                return outcomes[0]
        self._deaths += 1
        if self._deaths >= _MOST_DEATHS:
            raise HopstoneError(
                "The cluster's workers keep dying, perhaps for lack of memory. What was added is kept: "
                "start the nodes with a lower --num-cpus, and run `add` again to go on."
            )
        return f"Every worker that analysed {document.id} died, perhaps for lack of memory. Try splitting it."

    def _start(self, documents: list[Document]) -> Any:
        from ray import cloudpickle

        return self._errand.remote(self._edition, cloudpickle.dumps(functools.partial(self._analyse, documents)))

    def _result(self, task: Any) -> list[Analysis | str] | None:
        """None if the task's worker or node died."""
        self._await(task)
        errors = self._ray.exceptions
        try:
            result: list[Analysis | str] | str | None = self._ray.get(task)
        except errors.RayTaskError as error:
            if isinstance(error.cause, ModelError):
                raise ModelError(str(error.cause)) from error
            raise HopstoneError(f"A Ray node failed ({error.cause!r}). Try `hopstone demo` on each.") from error
        except errors.RuntimeEnvSetupError as error:
            raise HopstoneError("Ray could not start a worker. The logs of its nodes say why.") from error
        except errors.RayError:
            return None
        if isinstance(result, str):
            raise HopstoneError(f"{result} Install the same Hopstone wherever Ray runs, and run `add` again.")
        return result

    def _await(self, task: Any) -> None:
        """Ray would wait for ever for a core."""
        last_seen = time.monotonic()
        while not self._ray.wait([task], timeout=_GLANCE, fetch_local=False)[0]:
            if self.cores():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > _WAIT_FOR_A_NODE:
                raise HopstoneError(
                    "The Ray cluster has lost every node with a core. What was added is kept: "
                    "start the nodes, and run `add` again to go on."
                )
