"""What the environments share: their options, spaces, rewards and text, and a game that takes actions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, SupportsIndex, cast

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from forest_shuffle.ai.bots.specs import Spec, parse_spec
from forest_shuffle.ai.evaluation import observation_layout as layout
from forest_shuffle.engine.cards import CARDS
from forest_shuffle.engine.core import Game
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.engine.leads import lead_of
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS, checked_expansions, whole_number
from forest_shuffle.environments.coding import Observation, checked_action, observe
from forest_shuffle.environments.core import decode
from forest_shuffle.text.steps import question
from forest_shuffle.text.tables import table_text

RENDER_MODES = ("ansi", "human")
FORFEITS = {"win": -1.0, "lead": -1000.0}  # by reward: so low that giving up never pays


def observation_space() -> spaces.Space[Any]:
    highest = np.concatenate([np.full(prod(field.shape), field.highest) for field in layout.FIELDS.values()])
    numbers = spaces.Box(0, highest.astype(np.int16), dtype=np.int16)
    return spaces.Dict(observation=numbers, action_mask=spaces.Box(0, 1, (layout.ACTIONS,), np.int8))


class Discrete(spaces.Discrete):
    """Gymnasium's masked sample takes as long as four of our steps. This one draws the same actions sooner."""

    def sample(self, mask: Any = None, *others: Any, **more: Any) -> Any:
        fits = isinstance(mask, np.ndarray) and mask.dtype == np.int8 and mask.shape == (layout.ACTIONS,)
        if fits and not (others or more):
            (allowed,) = (mask != 0).nonzero()
            if 0 < len(allowed) == mask.tobytes().count(1):
                return np.int64(allowed[self.np_random.integers(len(allowed))])
        return super().sample(mask, *others, **more)


def action_space() -> Discrete:
    return Discrete(layout.ACTIONS)


def rival_specs(opponent: str | Sequence[str], players: int) -> list[Spec]:
    """As in a match, the last spec fills the seats that are left."""
    is_list = isinstance(opponent, Sequence) and not isinstance(opponent, str)
    specs = [parse_spec(text) for text in (opponent if is_list else [cast(str, opponent)])]
    if not 0 < len(specs) < players:
        raise ForestShuffleError(f"a game of {players} players takes 1 to {players - 1} opponents, not {len(specs)}")
    return specs + specs[-1:] * (players - 1 - len(specs))


class Episodes:
    """One game after another, played by actions."""

    def __init__(self, players: int, expansions: Iterable[str], reward: str, render_mode: str | None) -> None:
        if reward not in tuple(FORFEITS):
            raise ForestShuffleError(f"reward must be 'win' or 'lead', not {quoted(reward)}")
        if render_mode not in (None, *RENDER_MODES):
            raise ForestShuffleError(f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}")
        self.players = whole_number(players, "the number of players", MIN_PLAYERS, MAX_PLAYERS)
        self.expansions = checked_expansions(expansions)
        self.reward, self.render_mode = reward, render_mode
        self._game: Game | None = None
        self.placing: int | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("call reset() first")
        return self._game

    def deal(self, seed: int | None, generator: np.random.Generator) -> Game:
        """A seed deals what it deals everywhere else. Later games follow from the generator."""
        return self.begin(Game(self.players, self.expansions, int(generator.integers(2**63)) if seed is None else seed))

    def begin(self, game: Game) -> Game:
        self._game, self.placing = game, None
        return game

    def observe(self, seat: int) -> Observation:
        game = self.game
        return observe(game.view(seat), self.placing if seat == game.to_move else None)

    def act(self, seat: int, action: SupportsIndex) -> None:
        """An action that is not allowed raises an IllegalMoveError, and changes nothing."""
        game, number = self.game, checked_action(action)
        if move := decode(game.view(seat), self.placing or 0, number):
            game.apply(move)
        self.placing = None if move else number

    def final_reward(self, seat: int) -> float:
        scores = self.game.scores()
        if self.reward == "lead":
            return float(lead_of(scores, seat))
        return 2 * (scores[seat] == max(scores)) / scores.count(max(scores)) - 1

    def render(self, seat: int) -> str | None:
        if self.render_mode == "human":
            print(self._text(seat))
        return self._text(seat) if self.render_mode == "ansi" else None

    def to_record(self) -> dict[str, Any]:
        return self.game.to_record()

    def _text(self, seat: int) -> str:
        """The table from the seat's side, the scores, and what is being asked."""
        view = self.game.view(seat)
        names = [f"player_{number}" for number in range(self.players)]
        lines = [line for line in table_text(view, names).splitlines() if not line.startswith("#")]
        lines += ["", "scores: " + ", ".join(f"{n} {score}" for n, score in zip(names, view.scores(), strict=True))]
        if view.step is None or view.to_move is None:
            lines.append("The game is over.")
        elif self.placing and view.to_move == seat:
            half, card = divmod(self.placing - layout.FACE_ACTIONS, layout.CARDS)
            lines.append(f"{names[seat]}: Choose a tree for {CARDS[card + 1].faces[half].name}.")
        else:
            lines.append(f"{names[view.to_move]}: {question(view.step, view.payment)}")
        return "\n".join(lines) + "\n"
