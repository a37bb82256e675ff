"""Reasons as sentences. Every figure in them is a finding's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from forest_shuffle.coach.findings import MENDED, OWN, Finding, Reason, ending_chance
from forest_shuffle.coach.partners import Partner
from forest_shuffle.coach.wording import chance_text, points_text, rival_text
from forest_shuffle.engine.core import Move, View
from forest_shuffle.text.cards import bonus_text
from forest_shuffle.text.language import _, ngettext
from forest_shuffle.text.measures import counted_together
from forest_shuffle.text.names import (
    Name,
    capitalised,
    cards_text,
    compose,
    listed,
    sapling_name,
    species_name,
    times,
)
from forest_shuffle.text.steps import action_text


class ReasonText(NamedTuple):
    points: float  # that it costs
    text: str

    @property
    def figure(self) -> str:
        """From the player's side: a cost is negative."""
        return points_text(-self.points, signed=True)


class Wording(NamedTuple):
    view: View
    names: Sequence[str]
    own: str  # what each line is called, as the subject of a sentence
    better: str

    def reasons(self, reasons: Sequence[Reason], most: int = 4, digits: int = 1) -> list[ReasonText]:
        """As rounded, they still add up. Those beyond `most` are put with the small ones."""
        texts = [
            ReasonText(round(it.points, digits), " ".join(map(self._sentence, it.findings)))
            for it in reasons
            if it in sorted((it for it in reasons if it.findings), key=lambda it: -abs(it.points))[:most]
        ]
        rest = round(round(sum(it.points for it in reasons), digits) - sum(it.points for it in texts), digits)
        return [*texts, ReasonText(rest, _("Smaller differences, together."))] if rest else texts

    def _sentence(self, finding: Finding) -> str:
        line = {OWN: self.own, MENDED: _("with that bonus, {line}").format(line=self.own)}.get(
            finding.line, self.better
        )
        words = {"line": line, "points": points_text(abs(finding.points)), "n": finding.count}
        cards = cards_text(finding.cards, (*self.view.hand, *self.view.clearing))
        match finding.kind:
            case "keeps" | "takes":
                text = _held(finding).format(card=cards, **words) + _because(finding)
            case "pays" | "leaves":
                text = self._in_clearing(finding, _left(finding).format(card=cards, **words))
            case "scores":
                text = _scored(finding, line)
            case "cards":
                text = ngettext(
                    "{line} leaves you {n} card more in hand, worth {points}",
                    "{line} leaves you {n} cards more in hand, worth {points}",
                    finding.count,
                ).format(**words)
            case "turn":
                text = _goes_on(finding, words)
            case "deck":
                text = self._deck(finding, words)
            case "bonus" | "missed bonus":
                text = _bonus(finding, line, cards)
            case _:
                text = ngettext(
                    "played on in {n} deal of the unseen cards, {line} does better than it looks at first",
                    "played on in {n} deals of the unseen cards, {line} does better than it looks at first",
                    finding.count,
                ).format(**words)
        return capitalised(text) + "."

    def _in_clearing(self, finding: Finding, deed: str) -> str:
        points = points_text(abs(finding.points))
        if finding.seat == self.view.seat:
            text = _("{deed}, and the chance to take it later is worth {points} to you")
            return text.format(deed=deed, points=points) + _because(finding)
        rival = rival_text(self.names, finding.seat)
        text = _("{deed}, which is worth {points} to {rival}").format(deed=deed, points=points, rival=rival)
        if finding.partner and finding.points <= -1:
            return text + _(", who has {things}").format(things=_things(finding.partner))
        return text

    def _deck(self, finding: Finding, words: dict[str, object]) -> str:
        if risk := ending_chance(self.view, finding.drawn):
            text = (
                _("{line} ends the game") if risk == 1 else _("{line} ends the game at once with a chance of {chance}")
            )
            standing = _(", while you are {gap} behind") if finding.now < 0 else _(", while you are {gap} ahead")
            return (text + standing * bool(finding.now)).format(chance=chance_text(risk), gap=abs(finding.now), **words)
        text = ngettext(
            "{line} takes {n} card more from the deck, so the game ends sooner",
            "{line} takes {n} cards more from the deck, so the game ends sooner",
            finding.count,
        )
        text += _(": that costs you {own} in later points, and your rival {rivals}") * (min(finding.forgone) > 0)
        return text.format(own=points_text(finding.forgone[0]), rivals=points_text(finding.forgone[1]), **words)


def _things(partner: Partner) -> str:
    if partner.measures:
        return counted_together(partner.measures, partner.number)
    return times(species_name(partner.species), partner.number)


def _because(finding: Finding) -> str:
    if (partner := finding.partner) is None or finding.points < 1:
        return ""
    text = _(" (you also hold {things})") if partner.in_hand else _(" (you have {things})")
    return text.format(things=_things(partner))


def _held(finding: Finding) -> str:
    deed = _("{line} keeps {card}") if finding.kind == "keeps" else _("{line} takes {card}")
    more = _(", which is worth {points} more to you than an average card")
    return deed + (more if finding.points > 0 else _(", which is worth {points} less to you than an average card"))


def _left(finding: Finding) -> str:
    return _("{line} pays with {card}") if finding.kind == "pays" else _("{line} leaves {card} in the clearing")


def _played(move: Move) -> Name:
    return species_name(move.card.face(move.side)) if move.card and move.kind != "sapling" else sapling_name()


def _scored(finding: Finding, line: str) -> str:
    names, later = dict.fromkeys(map(_played, finding.plays)), finding.points - finding.now
    text = _("with {cards}, {line} scores {now} at once") if names else _("{line} scores {now} at once")
    if abs(later) >= 0.5:
        text += _(" and about {later} later") if later > 0 else _(", but your later points fall by about {later}")
    cards = compose(lambda *names: listed(names), *names)
    return text.format(line=line, cards=cards, now=finding.now, later=points_text(abs(later)))


def _goes_on(finding: Finding, words: dict[str, object]) -> str:
    if finding.step is None or finding.step.kind == "turn":
        return _("{line} gives you another turn, worth {points}").format(**words)
    text = _("{line} then lets you {action}, worth {points}")
    return text.format(action=action_text(finding.step), **words)


def _bonus(finding: Finding, line: str, paid: Name) -> str:
    assert finding.play and finding.play.card
    face = finding.play.card.face(finding.play.side)
    text = _("{line} earns the bonus of {card} (“{bonus}”)")
    if finding.kind == "missed bonus":
        text = _("{line} misses the bonus of {card} (“{bonus}”), which paying with {paid} would earn")
    return text.format(line=line, card=species_name(face), bonus=bonus_text(face.species).rstrip("."), paid=paid)
