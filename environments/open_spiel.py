"""Importing this registers the game with OpenSpiel, as "forest_shuffle". Its actions are those of `forest_shuffle_v0`.

The game begins with chance nodes that choose the deal's seed, a byte at a time. After them the deck's order is fixed.
"""

from __future__ import annotations

import copy
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from forest_shuffle.ai.bots.making import make_bot
from forest_shuffle.ai.evaluation.observation_layout import (
    ACTIONS,
    CARDS,
    FACE_ACTIONS,
    PLAIN_ACTIONS,
    SIZE,
    TREE_ACTIONS,
)
from forest_shuffle.engine.core import Game, Move, View
from forest_shuffle.engine.errors import ForestShuffleError, quoted
from forest_shuffle.engine.events import Event
from forest_shuffle.engine.setup_rules import MAX_PLAYERS, MIN_PLAYERS, checked_expansions, whole_number
from forest_shuffle.environments.coding import actions_of, checked_action, observe
from forest_shuffle.environments.core import decode, legal_actions
from forest_shuffle.storage.extras import require

if TYPE_CHECKING:
    import pyspiel
else:
    pyspiel = require("pyspiel", "open-spiel")

__all__ = ["OpenSpielBot", "as_open_spiel_bot"]

_SEED_BYTES = 6
_LONGEST_GAME = 20_000  # actions. Each card is played once, after at most a few dozen others
_DEFAULTS = {"players": 2, "expansions": "none"}
_TYPE = pyspiel.GameType(
    short_name="forest_shuffle",
    long_name="Forest Shuffle",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        players = whole_number(params["players"], "the number of players", MIN_PLAYERS, MAX_PLAYERS)
        info = pyspiel.GameInfo(ACTIONS, 256, players, -1 / (players - 1), 1.0, 0.0, _LONGEST_GAME)
        super().__init__(_TYPE, info, params)
        _expansions(self)

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ForestShuffleError("the game has only one player's observations and information states")
        return _Observer(kind.perfect_recall)


def _expansions(game: _Game) -> tuple[str, ...]:
    """They are joined by +, since a comma parts OpenSpiel's parameters."""
    text = game.get_parameters()["expansions"].replace("both", "alpine+edge").replace(",", "+")
    return checked_expansions([name.strip() for name in text.split("+") if name.strip() not in ("", "none")])


def _event_text(event: Event) -> str:
    return " ".join(
        str(it) for it in (event.seat, event.kind, event.card and event.card.id, *event[3:5]) if it is not None
    )


class _Table:
    """All that a state holds. OpenSpiel clones it by `deepcopy`, and serialises it by pickle."""

    def __init__(self, players: int) -> None:
        self.seed = b""
        self.game: Game | None = None
        self.placing = 0
        self.recalled = [(0, f"seat {seat}") for seat in range(players)]  # so many events, in words

    def __deepcopy__(self, memo: object) -> _Table:
        twin = object.__new__(_Table)
        vars(twin).update(vars(self), game=copy.copy(self.game), recalled=[*self.recalled])
        return twin

    def placed_by(self, seat: int) -> int:
        return self.placing if self.game and self.game.to_move == seat else 0

    def recall(self, seat: int) -> str:
        count, text = self.recalled[seat]
        events = self.game.events(seat, count) if self.game else []
        self.recalled[seat] = count + len(events), "; ".join([text, *map(_event_text, events)])
        return self.recalled[seat][1]


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.table = _Table(game.num_players())

    def view(self, seat: int) -> View:
        if self.table.game is None:
            raise ForestShuffleError("the cards have not been dealt yet")
        return self.table.game.view(seat)

    def current_player(self) -> int:
        if self.table.game is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if (seat := self.table.game.to_move) is None else seat

    def is_terminal(self) -> bool:
        return self.table.game is not None and self.table.game.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / 256) for byte in range(256)]

    def _legal_actions(self, player: int) -> list[int]:
        return legal_actions(self.view(player), self.table.placing)

    def _apply_action(self, action: int) -> None:
        table = self.table
        if table.game is None:
            table.seed += bytes([whole_number(action, "a chance outcome", 0, 255)])
            if len(table.seed) == _SEED_BYTES:
                table.game = Game(self.num_players(), _expansions(self.get_game()), int.from_bytes(table.seed))
            return
        if move := decode(self.view(table.game.to_move or 0), table.placing, checked_action(action)):
            table.game.apply(move)
        table.placing = 0 if move else action

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        if action >= TREE_ACTIONS:
            return f"on tree {action - TREE_ACTIONS + 1}"
        if action >= FACE_ACTIONS:
            return f"play {(action - FACE_ACTIONS) % CARDS + 1} face {(action - FACE_ACTIONS) // CARDS + 1}"
        plain = len(PLAIN_ACTIONS)
        return PLAIN_ACTIONS[action] if action < plain else f"choose {action - plain + 1}"

    def returns(self) -> list[float]:
        """A sole winner gets 1, and the others share a loss of 1."""
        players, game = self.num_players(), self.table.game
        if game is None or not game.is_over:
            return [0.0] * players
        wins = [score == max(game.scores()) for score in game.scores()]
        return [(players * it / sum(wins) - 1) / (players - 1) for it in wins]

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> _State:
        """A state that the player cannot tell from this one. It has no history of actions."""
        view, table = self.view(player_id), self.table
        state = _state_in(self.get_game(), view, int(probability_sampler() * 2**53), table.recall(player_id))
        state.table.placing = table.placed_by(player_id)
        return state

    def __str__(self) -> str:
        game = self.table.game
        if game is None:
            return f"dealing {self.table.seed.hex()}"
        return "\n".join([repr(game), *(self.information_state_string(seat) for seat in range(game.players))])


def _state_in(game: _Game, view: View, seed: int, recalled: str) -> _State:
    """One world of the view. A rival there recalls only the hand that it was given."""
    state, world = _State(game), view.sample(seed)
    state.table.game = world
    for seat in range(view.players):
        text = recalled if seat == view.seat else f"seat {seat} holds {[it.id for it in world.view(seat).hand]}"
        state.table.recalled[seat] = len(world.events(seat)), text
    return state


class _Observer:
    def __init__(self, has_recall: bool) -> None:
        self._has_recall = has_recall
        self.tensor = None if has_recall else np.zeros(SIZE, np.float32)
        self.dict = {} if has_recall else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            table = state.table
            self.tensor[:] = (
                observe(state.view(player), table.placed_by(player) or None)["observation"] if table.game else 0
            )

    def string_from(self, state: _State, player: int) -> str:
        table = state.table
        text = table.recall(player) if self._has_recall or not table.game else json.dumps(state.view(player).to_dict())
        return text + (f"; placing {placing}" if (placing := table.placed_by(player)) else "")


class _OurBot(pyspiel.Bot):
    def __init__(self, spec: str, seed: int | None) -> None:
        super().__init__()
        self._spec, self._seed = spec, seed
        self.restart()

    def restart(self) -> None:
        self._bot, self._told, self._actions = make_bot(self._spec, self._seed), 0, list[int]()

    def restart_at(self, state: _State) -> None:
        self.restart()

    def step(self, state: _State) -> int:
        if not isinstance(state, _State) or (seat := state.current_player()) < 0 or state.table.game is None:
            raise ForestShuffleError(f"no player of Forest Shuffle is to move in {quoted(state)}")
        if state.table.placing:  # the face may be another's choice
            legal = state.legal_actions()
            return int(next((it for it in self._actions[1:] if it in legal), legal[0]))
        if tell := getattr(self._bot, "observe", None):
            tell(events := state.table.game.events(seat, self._told))
            self._told += len(events)
        self._actions = [*actions_of(self._bot.choose(state.view(seat)))]
        return self._actions[0]


def as_open_spiel_bot(spec: str, seed: int | None = None) -> Any:
    """One of our bots as a `pyspiel.Bot`, for one seat."""
    return _OurBot(spec, seed)


class OpenSpielBot(ABC):
    """Seats one of OpenSpiel's bots in our games: subclass it and write `make`."""

    _made: tuple[_Game, Any] | None = None

    @abstractmethod
    def make(self, game: Any, seat: int) -> Any:
        """The `pyspiel.Bot`. It is shown a world that fits the view, never the real one."""

    def choose(self, view: View) -> Move:
        if self._made is None:
            game = _Game({"players": view.players, "expansions": "+".join(view.expansions) or "none"})
            self._made = game, self.make(game, view.seat)
        (game, bot), placing = self._made, 0
        state = _state_in(game, view, 0, f"seat {view.seat}")
        while not (move := decode(view, placing, action := checked_action(bot.step(state)))):
            state.apply_action(placing := action)
        return move


pyspiel.register_game(_TYPE, _Game)
