"""How quick and how light `forest-shuffle web` is. It starts a server of its own, on games in a temporary folder.

PYTHONPATH=tests python tests/benchmarks/web_load.py
"""

import contextlib
import os
import random
import statistics
import tempfile
import threading
import time

import psutil
from playing import BOTH_BOXES, at_turn, played
from serving import Client, ServerProcess, next_tap

from forest_shuffle.engine.processor import cores
from forest_shuffle.ui.web.app import PAGE
from forest_shuffle.ui.web.starting import start_game

GAMES, TAPS = 20, 500
BETWEEN_TAPS = 0.02  # seconds


def late_game(seed, bot):
    saved = at_turn(played(5, BOTH_BOXES, seed), 0.7)
    saved.bots[1:] = [bot] * 4
    return start_game(saved)


def first_load(host):
    """Bytes of all that the start screen asks for, as sent and unpacked."""
    files = [f"/page/{path.relative_to(PAGE).as_posix()}" for path in PAGE.rglob("*.*")]
    paths = [*files, "/private/words", "/private/start", "/private/games"]
    return [
        sum(len(host.request("GET", path, headers={"Accept-Encoding": encoding}).body) for path in paths)
        for encoding in ("gzip", "identity")
    ]


def end_turn(tab, rng):
    while tab.until_asked()["choice"]["step"]:
        tab.decide(rng)
        if not tab["choice"]["step"]:
            return


def keep_best_thinking(host, stop):
    rng = random.Random(0)
    for seed in range(100, 200):
        with contextlib.closing(host.table(late_game(seed, "best"))) as tab:
            while not tab["result"]:
                if stop.is_set():
                    return
                end_turn(tab, rng)


def tap_times(host):
    """Seconds from each tap of a player to the end of its answer: picks, places, payments and moves that are saved."""
    rng, times = random.Random(0), []
    for seed in range(200, 300):
        with contextlib.closing(host.table(late_game(seed, "easy"))) as tab:
            while not tab.until_asked()["result"]:
                time.sleep(BETWEEN_TAPS)
                tap, start = next_tap(tab["choice"], rng), time.perf_counter()
                tab.tap(**tap)
                times.append(time.perf_counter() - start)
                if len(times) == TAPS:
                    return times


def open_games(host):
    """Each of five players, late, with four `best` of which the first has just thought."""
    tabs = [host.table(late_game(seed, "best")) for seed in range(GAMES)]
    for tab in tabs:
        end_turn(tab, random.Random(0))
    for tab in tabs:
        tab.until("table")


def main():
    with contextlib.ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update({f"XDG_{name}_HOME": home for name in ("DATA", "CONFIG", "STATE")})
        server = stack.enter_context(contextlib.closing(ServerProcess()))
        host, stop = Client(server.address, stack), threading.Event()
        print("first load: {:.0f} kB sent, {:.0f} kB unpacked".format(*(size / 1000 for size in first_load(host))))
        thinker = threading.Thread(target=keep_best_thinking, args=[host, stop])
        thinker.start()
        times = [1000 * seconds for seconds in tap_times(host)]
        stop.set()
        thinker.join()
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"a tap while best thinks on {cores()} cores: median {median:.0f} ms, 95th percentile {high:.0f} ms")
        open_games(host)
        print(f"{GAMES} games open: {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
