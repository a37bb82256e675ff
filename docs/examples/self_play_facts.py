"""What self-play shows: the usual game, the worth of each seat, the cards that win, and how true the chances are.

python self_play_facts.py [GAMES] [PLAYERS] [SPEC] [BOX ...]
"""

import sys
from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import stats

from forest_shuffle import Game, evaluate, make_bot

FIRST_SEED = 7_000_000
Z = 1.96  # the normal quantile of a 95% interval


class Forecast(NamedTuple):
    chance: float
    lead: int  # in points on the table
    deck_size: int
    won: float


class Result(NamedTuple):
    wins: list[float]  # by seat; a shared win is split
    leads: list[int]
    counts: dict[str, list[int]]  # by seat, when the game is over
    species: list[Counter[str]]
    forecasts: list[Forecast]  # by the mover, at every tenth decision


def lead_of(scores: list[int], seat: int) -> int:
    return scores[seat] - max(score for rival, score in enumerate(scores) if rival != seat)


def counts_of(game: Game) -> dict[str, list[int]]:
    view = game.view(0)
    turns = Counter(event.seat for event in game.events(0) if event.kind == "turn")
    return {
        "points": game.scores(),
        "turns": [turns[seat] for seat in range(game.players)],
        "trees": [len(forest) for forest in view.forests],
        "dwellers": [sum(len(list(tree.dwellers())) for tree in forest) for forest in view.forests],
        "cards in the cave": list(view.caves),
    }


def play(players: int, spec: str, boxes: tuple[str, ...], seed: int) -> Result:
    game, seats = Game(players, boxes, seed), range(players)
    bots = [make_bot(spec, seed * players + seat) for seat in seats]
    views = []
    while game.to_move is not None:
        views.append(game.view(game.to_move))
        game.apply(bots[game.to_move].choose(views[-1]))
    leads = [lead_of(game.scores(), seat) for seat in seats]
    wins = [(lead >= 0) / sum(other >= 0 for other in leads) for lead in leads]
    species = [
        Counter(card.face(side).name for tree in forest for side, card in tree.dwellers())
        + Counter(tree.face.name for tree in forest if not tree.is_sapling)
        for forest in game.view(0).forests
    ]
    forecasts = [
        Forecast(evaluate(it).win_probabilities[it.seat], lead_of(it.scores(), it.seat), it.deck_size, wins[it.seat])
        for it in views[seed % 10 :: 10]
    ]
    return Result(wins, leads, counts_of(game), species, forecasts)


def win_rate(wins: np.ndarray) -> str:
    """With Wilson's 95% interval, which stays wide after a few games or a sweep."""
    games, rate = len(wins), wins.mean()
    middle = (games * rate + Z**2 / 2) / (games + Z**2)
    margin = Z * (games * rate * (1 - rate) + Z**2 / 4) ** 0.5 / (games + Z**2)
    return f"{100 * rate:.1f} in 100 ({100 * max(0, middle - margin):.1f} to {100 * (middle + margin):.1f})"


def mean_lead(leads: np.ndarray) -> str:
    """With Student's 95% interval, where the leads show a spread."""
    margin = f" ± {stats.t.ppf(0.975, len(leads) - 1) * stats.sem(leads):.1f}" if np.ptp(leads) else ""
    return f"{leads.mean():.1f}{margin}"


def report_counts(results: list[Result]) -> None:
    print("a player's median, and the range of eight games in ten")
    for name in results[0].counts:
        low, median, high = np.percentile([it.counts[name] for it in results], [10, 50, 90])
        print(f"{name:18}{median:4.0f} ({low:.0f} to {high:.0f})")


def report_seats(results: list[Result]) -> None:
    print()
    wins, leads = np.array([it.wins for it in results]), np.array([it.leads for it in results])
    for seat in range(wins.shape[1]):
        print(f"seat {seat}: wins {win_rate(wins[:, seat])}, lead {mean_lead(leads[:, seat])}")


def report_species(results: list[Result]) -> None:
    forests = [forest for result in results for forest in result.species]
    wins = np.array([win for result in results for win in result.wins])
    print("\nspecies, cards a forest, forests that have one or more, and their wins")
    for name, total in sum(forests, Counter()).most_common():
        present = np.array([name in forest for forest in forests])
        print(f"{name:28}{total / len(forests):5.2f}{present.sum():7}  {win_rate(wins[present])}")


def simple_forecast(leads: np.ndarray, deck_sizes: np.ndarray, won: np.ndarray) -> np.ndarray:
    """A logistic fit, by Newton's method, to these very games: that flatters it."""
    terms = np.column_stack([np.ones(len(won)), leads, deck_sizes, leads * deck_sizes / 100, leads / deck_sizes**0.5])
    weights = np.zeros(terms.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-np.clip(terms @ weights, -30, 30)))
        curvature = terms.T * (chances * (1 - chances)) @ terms + np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (won - chances) - weights)
    return chances


def report_forecasts(results: list[Result]) -> None:
    chances, leads, deck_sizes, won = np.array([it for result in results for it in result.forecasts]).T
    tenths = np.minimum(chances * 10, 9).astype(int)
    print("\ntenth, positions, chance given, and wins")
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        print(f"{tenth:2}{inside.sum():7}{100 * chances[inside].mean():6.1f}%{100 * won[inside].mean():6.1f}%")
    errors = [np.mean((forecast - won) ** 2) for forecast in (chances, simple_forecast(leads, deck_sizes, won))]
    print("Brier score {:.4f}; that of a fit on lead and deck size is {:.4f}".format(*errors))


def main(games: str = "20000", players: str = "2", spec: str = "net", *boxes: str) -> None:
    results = [play(int(players), spec, boxes, FIRST_SEED + number) for number in range(int(games))]
    report_counts(results)
    report_seats(results)
    report_species(results)
    report_forecasts(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
