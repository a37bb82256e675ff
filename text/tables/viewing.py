"""A typed table as the view of the player whose hand is listed."""

from __future__ import annotations

from typing import NamedTuple

from forest_shuffle.engine import core
from forest_shuffle.engine.cards import cards_in
from forest_shuffle.engine.core import View
from forest_shuffle.engine.errors import PositionError
from forest_shuffle.engine.position import Position, Seat
from forest_shuffle.engine.setup_rules import HAND_LIMIT, MIN_PLAYERS, WINTERS, dealt_cards, winter_pile
from forest_shuffle.engine.steps import Step
from forest_shuffle.text.language import _, ngettext, printable
from forest_shuffle.text.names import box_name, card_name, coloured_card_name, listed, species_name
from forest_shuffle.text.tables.faults import Faults, one_of, typed
from forest_shuffle.text.tables.reading import MatchedSheet, read_table
from forest_shuffle.text.tables.scoring import scores_of, side_fault
from forest_shuffle.text.tables.syntax import Sheet, TypedPlayer, read_sheet
from forest_shuffle.text.tables.words import keyword_text

USUAL_HAND = 5  # for a rival whose hand is left out


class TableView(NamedTuple):
    view: View
    names: tuple[str, ...]  # by seat, as typed
    extra: tuple[int, ...]  # by seat: points counted by hand, which the view's scores lack
    assumptions: tuple[str, ...]  # a sentence for each thing that was left out


def _listed_cards(player: TypedPlayer) -> int:
    return sum(item.copies if item else 1 for item in player.hand)


def _advised_seat(sheet: Sheet, faults: Faults) -> int:
    seats = [seat for seat, player in enumerate(sheet.players) if player.lists_hand]
    if sheet.players and not seats:
        example = typed(f"{keyword_text('hand')}: {species_name('Linden')}, {species_name('Oak')}")
        faults.add(0, _("List the hand of the player to move, as in {example}.").format(example=example))
    for seat in seats[1:]:
        example = typed(f"{keyword_text('hand')} 5 {keyword_text('with')} {species_name('Oak')}")
        message = _("Only the hand of the player to move is listed. Give another's as in {example}.")
        faults.add(sheet.players[seat].lines["hand"], message.format(example=example))
    return seats[0] if seats else 0


def _drawn_line(sheet: Sheet, seat: int) -> int | None:
    """The line that says that the seat has drawn its first card, if one does."""
    owners: list[Sheet | TypedPlayer] = [sheet, sheet.players[seat]] if sheet.players else []
    return next((owner.lines["drawn"] for owner in owners if owner.numbers.get("drawn")), None)


def _check_players(sheet: Sheet, seat: int, faults: Faults) -> None:
    if 0 < len(sheet.players) < MIN_PLAYERS:
        faults.add(0, _("A game needs at least two players; list the rival too."))
    if sheet.numbers.get("winters") == WINTERS:
        faults.add(sheet.lines["winters"], _("The third winter has ended this game. `score` counts it."))
    for player in sheet.players:
        if _listed_cards(player) > (most := player.numbers.get("hand", HAND_LIMIT)):
            message = _("More cards are named than the {n} that this hand can hold.")
            faults.add(player.lines["hand"], message.format(n=most))
        if player.numbers.get("drawn") and sheet.players[seat].lists_hand and player is not sheet.players[seat]:
            faults.add(player.lines["drawn"], _("Only the player whose hand is listed can have drawn a card."))
    if (line := _drawn_line(sheet, seat)) and _listed_cards(sheet.players[seat]) == HAND_LIMIT:
        faults.add(line, _("With a full hand there is no second card, so this turn is over."))


def _loose_cards(table: MatchedSheet, seat: int) -> list[str]:
    """What was assumed about cards that are not fully named. One that could be played must have both faces."""
    assumed, colourless = [], 0
    for index, (mention, claim) in enumerate(zip(table.mentions, table.matching.claims, strict=True)):
        if len({card.faces for card in claim.faces}) == 1:
            continue
        possible = table.matching.possible(index)
        names = sorted({card_name(card) for card in possible})
        if mention.place == "forest":
            colourless += len({claim.faces[card].colour for card in possible}) > 1
        elif len(names) > 1 and (mention.place == "clearing" or claim.seat == seat):
            message = _("Give both faces of {card}: {choices}.")
            table.faults.add(mention.line, message.format(card=mention.name, choices=one_of(names)))
        elif len({card.faces for card in possible}) > 1:
            card = coloured_card_name(table.matching.cards[index])
            assumed.append(
                _("{name} on line {line} is {card}.").format(name=mention.name, line=mention.line, card=card)
            )
    if colourless:
        message = ngettext(
            "{n} card in the forests has no colour given; it has one that fits.",
            "{n} cards in the forests have no colour given; they have colours that fit.",
            colourless,
        )
        assumed.append(message.format(n=colourless))
    return assumed


def _check_forests(table: MatchedSheet, seat: int) -> list[str]:
    """Advice needs the scores, and which of the player's own sides are free."""
    matching, assumed = table.matching, []
    for question in () if table.faults.found else scores_of(table).questions:
        table.faults.add(question.line, f"{question.text} {question.how_to_write}")
    for unsure, other in () if table.ran_short else matching.other_layouts():
        owner, number = matching.claims[unsure[0]].seat or 0, matching.claims[unsure[0]].tree or 0
        trees = (table.forests(it)[owner][number] for it in (matching, other))
        if len({(bool(it.left), bool(it.right)) for it in trees}) > 1:
            if owner == seat:
                table.faults.add(table.mentions[unsure[0]].line, side_fault(matching.face(unsure[0]).name))
            assumed = [_("Where a rival's card has no side given, it lies on one that fits.")]
    return assumed


def _seats(table: MatchedSheet, assumed: list[str]) -> list[Seat]:
    seats = []
    for seat, (player, forest) in enumerate(zip(table.sheet.players, table.forests(), strict=True)):
        known = table.cards_in("hand", seat)
        size = player.numbers.get("hand", len(known) if player.lists_hand else USUAL_HAND)
        if "hand" not in player.lines:
            message = ngettext("{name} holds {n} card.", "{name} holds {n} cards.", size)
            assumed.append(message.format(name=printable(player.name), n=size))
        seats.append(Seat(forest, player.numbers.get("cave", 0), size, () if player.lists_hand else known))
    if caveless := [printable(player.name) for player in table.sheet.players if "cave" not in player.lines]:
        assumed.append(_("The cave is empty for {names}.").format(names=listed(caveless)))
    return seats


def _likely_deck(table: MatchedSheet, seats: list[Seat], winters: int | None, most: int) -> int:
    """The deck if every card that has left it is on the table, moved to where that many winters can have come."""
    in_play = sum(seat.hand_size + sum(1 + len([*tree.dwellers()]) for tree in seat.forest) for seat in seats)
    put_away = max(sum(seat.cave for seat in seats), len(table.cards_in("gone")))
    cards = dealt_cards(len(seats), table.expansions) - in_play - put_away - len(table.cards_in("clearing"))
    pile = winter_pile(len(seats), table.expansions) - (WINTERS - 1)
    if winters is not None:
        cards = min(cards, pile) if winters else max(cards, pile)
    to_come = WINTERS - (int(cards < pile) if winters is None else winters)
    return min(max(cards, 1), most) + to_come


def _deck_and_winters(table: MatchedSheet, seats: list[Seat], assumed: list[str]) -> tuple[int, int]:
    sheet = table.sheet
    hidden = sum(seat.hand_size for seat in seats) - sum(mention.place == "hand" for mention in table.mentions)
    most = len(cards_in(table.expansions)) - len(table.mentions) - hidden
    if most < 0:
        table.faults.add(0, _("The hands hold more cards than are left unseen."))
    deck, winters = sheet.numbers.get("deck"), sheet.numbers.get("winters")
    if deck is None:
        deck = _likely_deck(table, seats, winters, max(most, 0))
        message = ngettext(
            "The deck has {n} card, winters included.", "The deck has {n} cards, winters included.", deck
        )
        assumed.append(message.format(n=deck))
    if winters is None:
        winters = min(max(int(deck <= winter_pile(len(seats), table.expansions)), WINTERS - deck), WINTERS - 1)
        message = ngettext("{n} winter has come.", "{n} winters have come.", winters)
        assumed.append(message.format(n=winters) if winters else _("No winter has come."))
    to_come = WINTERS - winters
    if most >= 0 and not to_come <= deck <= most + to_come:
        message = _("With these cards and winters, the deck holds from {low} to {high} cards.")
        table.faults.add(sheet.lines.get("deck", 0), message.format(low=to_come, high=most + to_come))
    return deck, winters


def _position(table: MatchedSheet, seat: int, assumed: list[str]) -> Position:
    sheet = table.sheet
    if sheet.expansions is None:
        boxes = listed([box_name(box) for box in ("base", *table.expansions)])
        assumed.append(_("The boxes in play: {boxes}.").format(boxes=boxes))
    seats = _seats(table, assumed)
    if "clearing" not in sheet.lines:
        assumed.append(_("The clearing is empty."))
    deck, winters = _deck_and_winters(table, seats, assumed)
    return Position(
        seats=tuple(seats),
        expansions=table.expansions,
        seat=seat,
        to_move=seat,
        hand=table.cards_in("hand", seat),
        clearing=table.cards_in("clearing"),
        deck_size=deck,
        winters=winters,
        gone=table.cards_in("gone"),
        steps=(Step("second_draw" if _drawn_line(sheet, seat) else "turn"),),
    )


def table_view(text: str, source: str) -> TableView:
    """`source` names the file in the TableError that lists all its faults."""
    faults = Faults(source)
    return sheet_view(read_sheet(text, faults), faults)


def sheet_view(sheet: Sheet, faults: Faults) -> TableView:
    table = read_table(sheet, faults, forests_only=False)
    seat = _advised_seat(sheet, faults)
    about_sides = _check_forests(table, seat)
    _check_players(sheet, seat, faults)
    about_cards = _loose_cards(table, seat)
    if len(sheet.players) < MIN_PLAYERS:
        faults.raise_any()
    assumed: list[str] = []
    position = _position(table, seat, assumed)
    faults.raise_any()
    try:
        view = core.view_of(position)
    except PositionError as error:
        faults.add(0, _("This position cannot exist: {reason}").format(reason=error))
        faults.raise_any()
    names = tuple(player.name for player in sheet.players)
    extra = tuple(player.numbers.get("extra", 0) for player in sheet.players)
    return TableView(view, names, extra, tuple(dict.fromkeys(assumed + about_cards + about_sides)))
