"""The searches by the name that a spec gives them."""

from __future__ import annotations

from forest_shuffle.ai.search.halving import HalvingSearch
from forest_shuffle.ai.search.tree_search import TreeSearch

Search = HalvingSearch | TreeSearch
ALGORITHMS: dict[str, type[Search]] = {"halving": HalvingSearch, "tree": TreeSearch, "pimc": TreeSearch}
