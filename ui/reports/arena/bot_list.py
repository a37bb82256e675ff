"""The bots and their keys, as `bots` lists them."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

from forest_shuffle.ai.bots.catalogue import BOTS
from forest_shuffle.ai.bots.specs import Spec, parse_spec
from forest_shuffle.ai.bots.values import written
from forest_shuffle.ui.reports.arena.figures import inert, table

OUTSIDE = {
    "py": ("py:FILE:CLASS", "Your own Python class with choose(view). Keys follow as ,key=value."),
    "exec": ("exec:COMMAND", "A program that speaks the line protocol. Keys go before it as key=value."),
}


def bot_entry(spec: Spec) -> dict[str, Any]:
    if spec.is_outside:
        return {"name": spec.name, "summary": OUTSIDE[spec.name][1], "spec": spec.full_text, "settings": []}
    settings = [
        {
            "name": it.name,
            "type": it.type.__name__,
            "default": spec.settings.get(it.name),
            "meaning": it.meaning,
            "limits": it.limits,
            "tune": it.tune,
            "log": it.log,
            "evaluators": it.evaluators,
            "algorithms": it.algorithms,
            "choices": it.choices,
        }
        for it in BOTS[spec.name].settings
    ]
    return {"name": spec.name, "summary": BOTS[spec.name].summary, "spec": spec.full_text, "settings": settings}


def all_entries() -> list[dict[str, Any]]:
    return [bot_entry(parse_spec(name)) for name in BOTS]


def bots_text() -> str:
    rows = [*((name, kind.summary) for name, kind in BOTS.items()), *OUTSIDE.values()]
    rows.append(("FILE.toml", "A saved spec, such as `tune` writes."))
    hint = "Keys follow a colon, as in ismcts:ms=50,threads=2. `forest-shuffle bots NAME` lists them."
    return "\n".join([*table(rows, "<<"), "", hint])


def bot_text(entry: dict[str, Any]) -> str:
    lines = [f"{entry['name']}: {entry['summary']}", f"In full: {inert(entry['spec'])}", ""]
    if not entry["settings"]:
        return "\n".join(lines[:2] if entry["name"] in OUTSIDE else [lines[0], "It has no keys."])
    rows = [("key", "default", "tuned over", "|"), *(_row(it) for it in entry["settings"])]
    meanings = ["meaning", *(_meaning(it) for it in entry["settings"])]
    for line, meaning in zip(table(rows, "<<<<"), meanings, strict=True):
        lines += _hanging(line.removesuffix("|"), meaning)
    return "\n".join(lines)


def _row(setting: dict[str, Any]) -> tuple[str, ...]:
    default = "-" if setting["default"] is None else inert(written(setting["default"]))
    tuned = ":".join([*map(written, setting["tune"]), *["log"] * setting["log"]]) if setting["tune"] else ""
    return setting["name"], default, tuned, "|"


def _meaning(setting: dict[str, Any]) -> str:
    limits = " From {:,.10g} to {:,.10g}.".format(*setting["limits"]) if setting["limits"] else ""
    choices = f" One of {', '.join(setting['choices'])}." if setting["choices"] else ""
    needs = [f"{key} {' or '.join(setting[key + 's'])}" for key in ("evaluator", "algorithm") if setting[key + "s"]]
    only = f" Only with {', and '.join(needs)}." if needs else ""
    return f"{setting['meaning']}{limits}{choices}{only}"


def _hanging(start: str, text: str) -> Iterator[str]:
    width = max(30, shutil.get_terminal_size((120, 24)).columns - len(start) - 1)
    for index, line in enumerate(textwrap.wrap(text, width) or [""]):
        yield (" " * len(start) if index else start) + line
