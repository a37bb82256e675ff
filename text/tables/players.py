"""Finds the players of a table that gives their bare names."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from forest_shuffle.text.language import _
from forest_shuffle.text.names import species_name
from forest_shuffle.text.tables.faults import one_of, typed
from forest_shuffle.text.tables.tongues import Tongues
from forest_shuffle.text.tables.words import HOSTS, key, keyword_of, keyword_text, meanings, species_fitting

_NAME = re.compile(r"[^\W\d_][^,;:()\[\]/]{0,39}")
_MOST_WORDS = 3
_TREE_SLIP = 72


def _words(line: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", line)


def _phrases(lines: Sequence[str]) -> Iterator[str]:
    return (phrase for line in lines for phrase in re.split(r"[:,;]| - ", line)[:20])


def bare_name(line: str) -> str:
    return line.strip(" \t-–—=_*~`.,;:\"'|")


def _could_be_a_name(line: str, begins_block: bool, tongues: Tongues) -> bool:
    """At the head of a block, even a dweller's name is a person's: no line starts with a dweller."""
    name = bare_name(line)
    if not _NAME.fullmatch(name) or len(words := _words(name)) > _MOST_WORDS or keyword_of(words[0]) not in (None, "1"):
        return False
    if len(words) > 1 and any(meanings(word).keys() & tongues.leading for word in words if len(word) > 2):
        return False
    species = {it for code, fit in meanings(name).items() if code in tongues.leading or not begins_block for it in fit}
    return species.isdisjoint(HOSTS) and (begins_block or not species)


def find_players(lines: Sequence[str]) -> dict[int, str]:
    """For each line that starts a player, by its index: "", or a fault if it might as well be a misspelt tree.

    `lines` have no comments. Above a line that says `player`, a bare name is a title.
    """
    full = [index for index, line in enumerate(lines) if key(line)]
    marked = [index for index in full if keyword_of("".join(_words(lines[index])[:1])) == "player"]
    tongues, found = Tongues(_phrases(lines[:300])), dict[int, str]()
    heads = {index for index in full if index == full[0] or not lines[index - 1].strip()}
    after = dict(itertools.pairwise(full))
    names = {it for it in full[:2000] if _could_be_a_name(lines[it], it in heads or ":" in lines[it], tongues)}
    for index in sorted(names):
        following = after.get(index)
        has_forest = following is not None and following not in names and following not in marked
        if has_forest and not found and not marked:
            has_forest = keyword_of("".join(_words(lines[following or 0])[:1])) != "expansions"
        if marked and (index < marked[0] or index not in heads):
            continue
        if has_forest or (found and index in heads):
            found[index] = _doubt(bare_name(lines[index]), tongues) if found or marked else ""
    return found


def _doubt(name: str, tongues: Tongues) -> str:
    if species_fitting(name).isdisjoint(HOSTS) and not (trees := tongues.slips(name, HOSTS, _TREE_SLIP)):
        return ""
    trees = sorted(species_fitting(name) & HOSTS) or trees
    message = _("{text} is not known. Did you mean {choices}? For a player, write {line}.")
    line = typed(f"{keyword_text('player')} {name}")
    return message.format(text=typed(name), choices=one_of([*map(species_name, trees)]), line=line)
