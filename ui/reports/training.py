"""What a training run shows: a progress bar, a line for each checkpoint, and the learning curve."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from forest_shuffle.storage.files import write_atomically

if TYPE_CHECKING:
    from forest_shuffle.training.folder import Checkpoint, Standing
    from forest_shuffle.training.sitting import Progress as Learning


class TrainingDisplay:
    """On standard error."""

    def __init__(self, minutes: float) -> None:
        console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        self._bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._task = self._bar.add_task("starting", total=minutes)
        self._minutes = minutes

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._bar.stop()

    def watch(self, now: Learning) -> None:
        done = f"{now.games:,} games" + (f", {now.steps:,} steps, error {now.error:.1f}" if now.steps else "")
        text = f"{now.minutes:.1f} of {self._minutes:g} min, {done}"
        self._bar.update(self._task, completed=now.minutes, description=text)

    def tell(self, checkpoint: Checkpoint) -> None:
        results = ", ".join(f"{name} {it.win_rate:.0%} ({_lead(it)})" for name, it in checkpoint.against.items())
        line = f"{checkpoint.minutes:5.1f} min {checkpoint.games:>10,} games. Wins (and lead) against {results}"
        self._bar.console.print(line + (". Best so far." if checkpoint.is_best else "."))


def _lead(standing: Standing) -> str:
    is_precise = standing.lead_margin is not None and standing.lead_margin < 10
    return f"{standing.lead:+.1f} ± {standing.lead_margin:.1f}" if is_precise else f"{standing.lead:+.0f}"


def draw_curve(path: Path, checkpoints: Sequence[Checkpoint]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    leads, errors = figure.subplots(1, 2)
    for name in dict.fromkeys(name for checkpoint in checkpoints for name in checkpoint.against):
        met = [checkpoint for checkpoint in checkpoints if name in checkpoint.against]
        leads.plot([it.minutes for it in met], [it.against[name].lead for it in met], marker="o", label=name)
    leads.axhline(0, color="grey", linewidth=0.8)
    leads.set(title="Lead on deals that it does not train on", xlabel="minutes", ylabel="points")
    leads.legend(title="against")
    errors.plot([it.minutes for it in checkpoints], [it.error for it in checkpoints], marker="o")
    errors.set(title="Error beside its targets", xlabel="minutes", ylabel="points")
    errors.set_ylim(0, 1.2 * max(it.error for it in checkpoints) + 0.1)
    figure.savefig(picture := io.BytesIO(), format="png", dpi=100)
    write_atomically(path, picture.getvalue())
