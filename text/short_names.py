"""Names for where there is little room. Each stands for one species, so that it can be typed back."""

from __future__ import annotations

from collections.abc import Iterable

from forest_shuffle.text.language import N_, _, catalogue, languages
from forest_shuffle.text.names import species_name

SHORT_NAME_LIMIT = 11  # letters; the narrowest card has room for so many

# Translators: a name of at most 11 letters, which fits no other species and no tag.
_SHORT = {
    "Alpine Marmot": N_("Marmot"),
    "Alpine Newt": N_("Newt"),
    "Barbastelle Bat": N_("Barbastelle"),
    "Barn Owl": N_("Barn Owl"),
    "Bearded Vulture": N_("Vulture"),
    "Bechstein's Bat": N_("Bechstein"),
    "Bee Swarm": N_("Swarm"),
    "Beech Marten": N_("Marten"),
    "Black Trumpet": N_("Trumpet"),
    "Blackberries": N_("Blackberry"),
    "Brown Bear": N_("Bear"),
    "Brown Long-Eared Bat": N_("Long-Eared"),
    "Camberwell Beauty": N_("Camberwell"),
    "Capercaillie": N_("Capercail"),
    "Common Hazel": N_("Hazel"),
    "Common Pipistrelle": N_("Common Pip"),
    "Common Raven": N_("Raven"),
    "Common Toad": N_("Toad"),
    "Douglas Fir": N_("Douglas"),
    "Eurasian Jay": N_("Jay"),
    "Eurasian Magpie": N_("Magpie"),
    "European Badger": N_("Badger"),
    "European Bison": N_("Bison"),
    "European Fat Dormouse": N_("Dormouse"),
    "European Hare": N_("Eur Hare"),
    "European Larch": N_("Larch"),
    "European Polecat": N_("Polecat"),
    "European Wildcat": N_("Wildcat"),
    "Fallow Deer": N_("Fallow"),
    "Female Wild Boar": N_("Sow"),
    "Fire Salamander": N_("Salamander"),
    "Fireflies": N_("Fireflies"),
    "Fly Agaric": N_("Agaric"),
    "Golden Eagle": N_("Eagle"),
    "Great Green Bush-Cricket": N_("Cricket"),
    "Great Spotted Woodpecker": N_("Woodpecker"),
    "Greater Horseshoe Bat": N_("Horseshoe"),
    "Horse Chestnut": N_("Chestnut"),
    "Large Tortoiseshell": N_("Tortoisesh"),
    "Map Butterfly": N_("Map"),
    "Mountain Hare": N_("Mt Hare"),
    "Parasol Mushroom": N_("Parasol"),
    "Peacock Butterfly": N_("Peacock"),
    "Phoebus Apollo": N_("Apollo"),
    "Pond Turtle": N_("Turtle"),
    "Purple Emperor": N_("Emperor"),
    "Red Deer": N_("Red Deer"),
    "Red Fox": N_("Fox"),
    "Red Squirrel": N_("Squirrel"),
    "Savi's Pipistrelle": N_("Savi's"),
    "Silver-Washed Fritillary": N_("Fritillary"),
    "Stag Beetle": N_("Beetle"),
    "Steinbock": N_("Steinbock"),
    "Stinging Nettle": N_("Nettle"),
    "Stone Pine": N_("Pine"),
    "Tree Ferns": N_("Ferns"),
    "Tree Frog": N_("Frog"),
    "Violet Carpenter Bee": N_("Carpenter"),
    "Water Vole": N_("Vole"),
    "Wild Strawberries": N_("Strawberry"),
    "Wood Ant": N_("Ant"),
}
# Translators: three letters for a colour, which are no card's name but that tree's.
_COLOUR_CODES = {
    "Beech": N_("Bch"),
    "Birch": N_("Bir"),
    "Douglas Fir": N_("Dou"),
    "Horse Chestnut": N_("Che"),
    "Linden": N_("Lin"),
    "Oak": N_("Oak"),
    "Silver Fir": N_("Sil"),
    "Sycamore": N_("Syc"),
    "European Larch": N_("Lar"),
    "Stone Pine": N_("Pin"),
}


def name_within(species: str, letters: int) -> str:
    """The whole name if it has at most so many letters, and else the short one. Neither is ever cut."""
    name = str(species_name(species))
    return _(_SHORT[species]) if len(name) > letters and species in _SHORT else name


def colour_code(colour: str) -> str:
    return _(_COLOUR_CODES[colour])


def short_forms(species: str, codes: Iterable[str] | None = None) -> set[str]:
    """All that the two functions above give in place of that species' name, in those languages or all."""
    entries = [table[species] for table in (_SHORT, _COLOUR_CODES) if species in table]
    return {catalogue(code).gettext(entry) for code in (languages() if codes is None else codes) for entry in entries}
