"""Asking, at a terminal, what a typed table leaves open. The file is never changed."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import click

from forest_shuffle.text.language import _, printable
from forest_shuffle.text.names import species_name
from forest_shuffle.text.tables.faults import Faults, LineError, TableError, typed
from forest_shuffle.text.tables.questions import CountQuestion, Question
from forest_shuffle.text.tables.scoring import score_sheet
from forest_shuffle.text.tables.syntax import Sheet, read_sheet
from forest_shuffle.text.tables.words import Meant, key
from forest_shuffle.ui.terminal.plain.prompt import read_line


def typed_sheet(text: str, source: str, may_ask: bool) -> tuple[Sheet, Faults]:
    """With the answers put in. An empty answer ends the asking."""
    faults = Faults(source)
    sheet = read_sheet(text, faults)
    while may_ask and not faults.found and sys.stdin.isatty() and sys.stderr.isatty():
        try:
            questions = score_sheet(sheet, trial := Faults(source)).questions
        except TableError:
            may_ask = bool(trial.slips) and _mend(sheet, *trial.slips[0])
        else:
            may_ask = bool(questions) and _settle(sheet, questions[0])
    return sheet, faults


def _mend(sheet: Sheet, line: int, slip: LineError) -> bool:
    question = _("Which card is {text}?").format(text=typed(slip.name))
    choice = _ask(_("line {line}: {fault}").format(line=line, fault=question), [*map(species_name, slip.meant)])
    if choice is not None:
        sheet.rename(lambda name: Meant.of(name, [slip.meant[choice]]) if name == slip.name else name, line)
    return choice is not None


def _settle(sheet: Sheet, question: Question) -> bool:
    name, is_count = printable(sheet.players[question.seat].name), isinstance(question, CountQuestion)
    text = question.text if is_count else _("line {line}: {fault}").format(line=question.line, fault=question.text)
    if (choice := _ask(f"{name}: {text}", question.choices, are_numbers=is_count)) is not None:
        question.answer(sheet, choice)
    return choice is not None


def _ask(question: str, choices: Sequence[str], are_numbers: bool = False) -> int | None:
    """On standard error. A choice is given by its number, or by the start of its name."""
    labels = [*choices] if are_numbers else [str(number) for number in range(1, len(choices) + 1)]
    click.echo(click.style(question, bold=True), err=True)
    for label, choice in () if are_numbers else zip(labels, choices, strict=True):
        click.echo(f"  {label}. {choice}", err=True)
    prompt = _("{low} to {high}, or Enter to stop: ") if len(labels) > 1 else _("{low}, or Enter to stop: ")
    while True:
        click.echo(prompt.format(low=labels[0], high=labels[-1]), nl=False, err=True)
        try:
            answer = key(read_line())
        except EOFError:
            answer = ""
        named = [at for at, choice in enumerate(choices) if key(choice).startswith(answer) and not are_numbers]
        if not answer or answer in labels or len(named) == 1:
            return labels.index(answer) if answer in labels else named[0] if answer else None
