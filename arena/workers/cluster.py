"""Workers of a Dask cluster. Each is asked for its code before it gets a game."""

from __future__ import annotations

import contextlib
import logging
import queue
import re
import time
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from forest_shuffle.arena.fingerprint import build
from forest_shuffle.arena.games import Batch, Played, play_batch
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.storage.extras import require
from forest_shuffle.storage.files import write_atomically

CONNECT_SECONDS = 4
WAIT_FOR_WORKERS = 300  # seconds without any worker, before a run gives up
_WAIT_AFTER_REFUSAL = 5
_ROLL_CALL_SECONDS = 1.0
_DEPTH = 2  # batches out for each thread, so that the next is there when one ends


@dataclass
class _Member:
    slots: int
    files: set[str] = field(default_factory=set)
    futures: dict[int, Any] = field(default_factory=dict)  # by ticket


class ClusterWorkers:
    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect(address)
        self._members: dict[str, _Member] = {}
        self._refused: dict[str, str] = {}  # why, by address
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._lost: list[int] = []
        self._last_roll_call = 0.0
        self._alone_since: float | None = None

    @property
    def slots(self) -> int:
        return sum(member.slots for member in self._members.values())

    def submit(self, ticket: int, batch: Batch, files: Mapping[str, bytes]) -> None:
        address, member = min(self._members.items(), key=lambda it: len(it[1].futures) / it[1].slots)
        if missing := {name: files[name] for name in batch.files - member.files}:
            stored = self._run_on(address, _store, missing)
            if isinstance(stored, ForestShuffleError):
                raise ForestShuffleError(f"the worker {address}: {stored}")
            if stored is not True:
                self._lost.append(ticket)
                self._last_roll_call = 0.0
                return
            member.files |= missing.keys()
        with self._talking():
            future = self._client.submit(_play, batch, build()["code"], workers=[address], pure=False)
        member.futures[ticket] = future
        future.add_done_callback(self._finished.put)

    def collect(self, timeout: float) -> list[tuple[int, Played | None]]:
        if time.monotonic() - self._last_roll_call > _ROLL_CALL_SECONDS:
            self._roll_call()
        elif not self._lost:
            with contextlib.suppress(queue.Empty):
                self._finished.get(timeout=timeout)
        results: list[tuple[int, Played | None]] = [(ticket, None) for ticket in self._lost]
        self._lost = []
        for member in self._members.values():
            for ticket in [ticket for ticket, future in member.futures.items() if future.done()]:
                results.append((ticket, _result(member.futures.pop(ticket))))
        return results

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)

    def _roll_call(self) -> None:
        with self._talking():
            present: dict[str, int] = self._client.nthreads(callback_timeout=10 * CONNECT_SECONDS)
        for address in self._members.keys() - present.keys():
            self._lost += self._members.pop(address).futures
        self._refused = {address: why for address, why in self._refused.items() if address in present}
        for address in sorted(present.keys() - self._members.keys() - self._refused.keys()):
            self._examine(address, present[address])
        self._last_roll_call = time.monotonic()
        self._mind_solitude()

    def _examine(self, address: str, threads: int) -> None:
        theirs, ours = self._run_on(address, build), build()
        if isinstance(theirs, OSError):
            return  # it is starting or dying; the next roll call will tell
        if not isinstance(theirs, dict):
            self._refused[address] = f"it cannot load this version of forest_shuffle ({theirs})"
        elif theirs["code"] != ours["code"]:
            self._refused[address] = (
                f"it has another version of the code ({theirs['version']}, {theirs['code']}; "
                f"here: {ours['version']}, {ours['code']})"
            )
        else:
            self._members[address] = _Member(_DEPTH * threads)
            if theirs["instructions"] != ours["instructions"]:
                warnings.warn(
                    f"the worker {address} has another kind of processor: its bots may choose other moves", stacklevel=1
                )
            return
        warnings.warn(f"the worker {address} is refused: {self._refused[address]}", stacklevel=1)

    def _mind_solitude(self) -> None:
        if self._members:
            self._alone_since = None
        elif self._alone_since is None:
            self._alone_since = time.monotonic()
            warnings.warn(f"waiting for workers: start them with `dask worker {self._address}`", stacklevel=1)
        elif self._refused and time.monotonic() - self._alone_since > _WAIT_AFTER_REFUSAL:
            address, why = min(self._refused.items())
            raise ForestShuffleError(f"every worker is refused. {address}: {why}. Install the same code everywhere")
        elif time.monotonic() - self._alone_since > WAIT_FOR_WORKERS:
            raise ForestShuffleError(f"the scheduler at {self._address} had no worker for {WAIT_FOR_WORKERS} seconds")

    def _run_on(self, address: str, function: Any, *arguments: object) -> object:
        """The function's result, or the exception that it ended with."""
        with self._talking():
            return self._client.run(function, *arguments, workers=[address], on_error="return").get(address, OSError())

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except (OSError, RuntimeError):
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


def _result(future: Any) -> Played | None:
    try:
        answer: Played | ForestShuffleError | None = future.result(timeout=CONNECT_SECONDS)
    except Exception:  # cancelled, or gone with its worker
        return None
    if isinstance(answer, ForestShuffleError):
        raise answer
    return answer


# The rest runs on the workers.


def _folder(worker: Any) -> Path:
    return Path(worker.local_directory) / "forest-shuffle"


def _store(files: Mapping[str, bytes], dask_worker: Any) -> bool:
    _folder(dask_worker).mkdir(exist_ok=True)
    for name, content in files.items():
        write_atomically(_folder(dask_worker) / name, content)
    return True


def _play(batch: Batch, code: str) -> Played | ForestShuffleError:
    worker = require("distributed", "cluster").get_worker()
    if build()["code"] != code:  # it was restarted at the same address
        return ForestShuffleError(f"the worker {worker.address} is refused: it has another version of the code")
    played = play_batch(batch, _folder(worker))
    return played if isinstance(played, Played) else ForestShuffleError(f"the worker {worker.address}: {played}")
