"""The coach's progress on standard error: a bar in a terminal, and a line for each quarter in a log."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str, count: str) -> Iterator[Callable[[int, int, str], None]]:
    """`count` words a log's line. A bar can also have a piece of news above it."""

    def print_quarters(done: int, total: int, _news: str) -> None:
        if done and 4 * done // total > 4 * (done - 1) // total:
            print(count.format(done=done, total=total), file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield print_quarters
        return
    from rich.console import Console
    from rich.progress import Progress

    def show(done: int, total: int, news: str) -> None:
        if news:
            bar.console.print(news, style="dim", markup=False, highlight=False, emoji=False)
        bar.update(task, completed=done, total=total)

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=None)
        yield show
