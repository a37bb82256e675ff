"""Which language a table's names are in, and so which card each of them means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from forest_shuffle.text.language import card_language, current_language
from forest_shuffle.text.tables.words import HOME, Meant, is_at_home, meanings, nearest_species, species_fitting

_SLIP = 66  # how like a name a word must be, out of 100, to be perhaps a slip of it


class Tongues:
    """The languages that know most of the names."""

    def __init__(self, names: Iterable[str]) -> None:
        names = {*names}
        self.is_homely = all(map(is_at_home, names))  # then no other language need be loaded
        known = [{HOME} if self.is_homely else {*meanings(name)} for name in names]
        self._votes = Counter(code for codes in known for code in codes)
        most = max(self._votes.values(), default=0)
        self.leading = {code for code, votes in self._votes.items() if votes == most}
        self.leading = {HOME} if HOME in self.leading or not most else self.leading
        self._attested = {code for code in self._votes if sum(code in it and HOME not in it for it in known) > 1}
        self._attested |= {HOME, *self.leading, current_language(), card_language() or HOME}

    def meant(self, name: str) -> Meant:
        """A lone word of another language may be a slip in the table's own, and is then asked about."""
        if self.is_homely:
            return Meant.of(name, species_fitting(name), self.leading)
        found = meanings(name)
        most = max((self._votes[code] for code in found), default=0)
        codes = [code for code in found if self._votes[code] == most]
        species = frozenset(it for code in ([HOME] if HOME in codes else codes) for it in found[code])
        if species and self._attested.isdisjoint(found):
            species |= {*self.slips(name)}
        return Meant.of(name, species, self.leading)

    def slips(self, name: str, among: Collection[str] | None = None, cutoff: int = _SLIP) -> list[str]:
        return nearest_species(name, among, cutoff, self.leading)
