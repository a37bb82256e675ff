"""Workers of a Dask cluster. Each is asked for its code before it gets a game, and none may hold up the others."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import queue
import re
import time
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic

from forest_shuffle.arena.workers import cluster_tasks
from forest_shuffle.arena.workers.cluster_tasks import AnyBatch, AnyResult, Task
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.extras import require

CONNECT_SECONDS = 4
WAIT_FOR_WORKERS = 300  # seconds without any worker, before a run gives up
_WAIT_AFTER_REFUSAL = 5
_ROLL_CALL_SECONDS = 1.0
_GREETING_SECONDS = 2  # that a worker may take over its first answer, before that is mentioned
_SILENCE_SECONDS = 15  # without a heartbeat. Dask's own limit is five minutes.
_SLOWEST_LINK = 2**18  # bytes a second
_DEPTH = 2  # batches out for each thread, so that the next is there when one ends
_UNREACHABLE = "it does not answer the scheduler, which must be able to reach its port"


@dataclass
class _Member:
    slots: int
    files: set[str] = field(default_factory=set)
    futures: dict[int, Any] = field(default_factory=dict)  # by ticket


@dataclass
class _Applicant:
    """A worker that has been asked for its code."""

    threads: int
    answer: Future[dict[str, object]]
    asked: float = field(default_factory=time.monotonic)

    @property
    def is_late(self) -> bool:
        return time.monotonic() - self.asked > _GREETING_SECONDS


class ClusterWorkers(Generic[AnyBatch, AnyResult]):
    """The dictionaries go by a worker's address. One that is lost gets games again once it has recovered."""

    def __init__(self, address: str, task: Task[AnyBatch, AnyResult]) -> None:
        self._address, self._task = address, task
        self._client = _connect(address)
        self._members: dict[str, _Member] = {}
        self._applicants: dict[str, _Applicant] = {}
        self._refused: dict[str, str] = {}  # why
        self._missing: dict[str, str] = {}  # why, as it was last said
        self._heartbeats: dict[str, tuple[float, float]] = {}  # the last one, by the scheduler's clock and by ours
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._lost: list[int] = []
        self._last_roll_call = 0.0
        self._alone_since: float | None = None

    @property
    def count(self) -> int:
        return len(self._members)

    @property
    def slots(self) -> int:
        return sum(member.slots for member in self._members.values())

    def submit(self, ticket: int, batch: AnyBatch, files: Mapping[str, bytes]) -> None:
        """A worker deletes its copy of a file that is no longer among `files`."""
        address, member = min(self._members.items(), key=lambda it: len(it[1].futures) / it[1].slots)
        if missing := {name: files[name] for name in batch.files - member.files}:
            if not self._store(address, missing, member.files - files.keys()):
                self._lost.append(ticket)
                self._lose(address, _UNREACHABLE)
                return
            member.files = (member.files & files.keys()) | missing.keys()
        play = partial(cluster_tasks.play, self._task, batch, self._task.build()["code"])
        with self._talking():
            future = self._client.submit(play, workers=[address], pure=False)
        member.futures[ticket] = future
        future.add_done_callback(self._finished.put)

    def collect(self, timeout: float) -> list[tuple[int, AnyResult | None]]:
        if time.monotonic() - self._last_roll_call > _ROLL_CALL_SECONDS:
            self._roll_call()
        elif not self._lost:
            with contextlib.suppress(queue.Empty):
                self._finished.get(timeout=timeout)
        self._hear_applicants()
        self._mind_solitude()
        results = [result for address in [*self._members] for result in self._fetch(address)]
        lost, self._lost = self._lost, []
        return results + [(ticket, None) for ticket in lost]

    def close(self) -> None:
        for applicant in self._applicants.values():
            applicant.answer.cancel()
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)

    def _fetch(self, address: str) -> Iterator[tuple[int, AnyResult | None]]:
        futures = self._members[address].futures
        for ticket in [ticket for ticket, future in futures.items() if future.done()]:
            try:
                answer = futures[ticket].result(timeout=CONNECT_SECONDS)
            except TimeoutError:
                self._lose(address, _UNREACHABLE)
                return
            except Exception:  # cancelled, or gone with its worker
                answer = None
            if isinstance(answer, ForestShuffleError):
                raise answer
            del futures[ticket]
            yield ticket, answer

    def _lose(self, address: str, why: str) -> None:
        if member := self._members.pop(address, None):
            self._lost += member.futures
            for future in member.futures.values():
                future.release()
        if self._missing.get(address) != why:
            self._missing[address] = why
            warnings.warn(f"the worker {address} is lost: {why}. The others play its games", stacklevel=1)

    def _roll_call(self) -> None:
        with self._talking():
            present = self._client.sync(self._client.scheduler.identity, callback_timeout=10 * CONNECT_SECONDS)[
                "workers"
            ]
        self._last_roll_call = time.monotonic()
        for address in self._members.keys() - present.keys():
            self._lose(address, "it has left the cluster")
        for address in self._applicants.keys() - present.keys():
            self._applicants.pop(address).answer.cancel()
        self._refused = {address: why for address, why in self._refused.items() if address in present}
        for address in sorted(present.keys() - self._refused.keys()):
            worker = present[address]
            if why := self._ailment(address, worker):
                self._lose(address, why)
            elif worker["status"] == "running" and address not in self._members and address not in self._applicants:
                self._applicants[address] = _Applicant(worker["nthreads"], self._ask(address, self._task.build))

    def _ailment(self, address: str, worker: Mapping[str, Any]) -> str | None:
        """Why a worker that the scheduler still lists would not play."""
        if address not in self._heartbeats or self._heartbeats[address][0] != worker["last_seen"]:
            self._heartbeats[address] = worker["last_seen"], time.monotonic()
        if time.monotonic() - self._heartbeats[address][1] > _SILENCE_SECONDS:
            return f"it has been silent for {_SILENCE_SECONDS} seconds"
        return "it is paused for lack of memory (see its --memory-limit)" if worker["status"] == "paused" else None

    def _hear_applicants(self) -> None:
        for address, applicant in [*self._applicants.items()]:
            theirs: object = OSError()
            if applicant.answer.done():
                del self._applicants[address]  # if it has not answered, the next roll call asks again
                with self._talking():
                    theirs = applicant.answer.result().get(address, theirs)
            if not isinstance(theirs, OSError):
                self._examine(address, applicant.threads, theirs)
            elif applicant.is_late and address not in self._missing:
                self._lose(address, _UNREACHABLE)

    def _examine(self, address: str, threads: int, theirs: object) -> None:
        ours = self._task.build()
        if not isinstance(theirs, dict):
            self._refused[address] = f"it cannot load this version of forest_shuffle ({theirs})"
        elif theirs["code"] != ours["code"]:
            self._refused[address] = (
                f"it has another version of the code ({theirs['version']}, {theirs['code']}; "
                f"here: {ours['version']}, {ours['code']})"
            )
        else:
            self._members[address] = _Member(_DEPTH * threads)
            if self._missing.pop(address, None):
                warnings.warn(f"the worker {address} is back", stacklevel=1)
            if theirs["instructions"] != ours["instructions"]:
                warnings.warn(
                    f"the worker {address} has another kind of processor: its bots may choose other moves", stacklevel=1
                )
            return
        warnings.warn(f"the worker {address} is refused: {self._refused[address]}", stacklevel=1)

    def _mind_solitude(self) -> None:
        if self._members:
            self._alone_since = None
        elif self._applicants.keys() - self._missing.keys() and self._alone_since is None:
            return  # they are about to answer
        elif self._alone_since is None:
            self._alone_since = time.monotonic()
            warnings.warn(f"waiting for workers: start them with `dask worker {self._address}`", stacklevel=1)
        elif self._refused and time.monotonic() - self._alone_since > _WAIT_AFTER_REFUSAL:
            address, why = min(self._refused.items())
            raise ForestShuffleError(f"every worker is refused. {address}: {why}. Install the same code everywhere")
        elif time.monotonic() - self._alone_since > WAIT_FOR_WORKERS:
            raise ForestShuffleError(
                f"the scheduler at {self._address} had no worker that could play for {WAIT_FOR_WORKERS} seconds"
            )

    def _store(self, address: str, files: Mapping[str, bytes], stale: set[str]) -> bool:
        """Whether the worker took the files."""
        answer = self._ask(address, cluster_tasks.store, files, stale)
        with self._talking():
            try:
                stored = answer.result(CONNECT_SECONDS + sum(map(len, files.values())) / _SLOWEST_LINK).get(address)
            except TimeoutError:
                answer.cancel()
                return False
        if isinstance(stored, ForestShuffleError):
            raise ForestShuffleError(f"the worker {address}: {stored}")
        return stored is True

    def _ask(self, address: str, function: Any, *arguments: object) -> Future[dict[str, object]]:
        """Gives the function's result or its exception. It does not wait, as Dask would for half a minute."""
        with self._talking():
            call = self._client.run(function, *arguments, workers=[address], on_error="return", asynchronous=True)
            answer = asyncio.run_coroutine_threadsafe(call, self._client.loop.asyncio_loop)
        answer.add_done_callback(self._finished.put)
        return answer

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except (OSError, RuntimeError, CancelledError):
            raise ForestShuffleError(f"lost the scheduler at {self._address}") from None


def _connect(address: str) -> Any:
    distributed = require("distributed", "cluster")
    # Dask logs, with tracebacks, what is reported here in a line. Versions are checked here too.
    for logger in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="distributed")
    if not _is_address(address):  # a client that is given a bad one cannot even be closed
        raise ForestShuffleError(f"{quoted(address)} is no scheduler's address; one looks like tcp://127.0.0.1:8786")
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        problem = f"no Dask scheduler answered there within {CONNECT_SECONDS} seconds"
    except Exception as error:  # missing certificates, for one
        problem = str(error)
    raise ForestShuffleError(f"cannot reach the scheduler {quoted(address)}: {problem}")


def _is_address(text: str) -> bool:
    found = re.fullmatch(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\w:.%]+\]):([0-9]{1,5})", text)
    return found is not None and 0 < int(found[1]) < 2**16
