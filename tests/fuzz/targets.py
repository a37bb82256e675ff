"""What is fuzzed. A reader may refuse its input with our own error; after it has accepted, nothing may go wrong."""

import contextlib
import json
import math
import random
import tempfile
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fuzz.mutation import mutated_json, mutated_text
from fuzz.weights import mutated_weights, small_weights
from games import SETUPS, after_random_moves, random_game, reference

from forest_shuffle import ForestShuffleError, IllegalMoveError, Move, View, evaluate, make_bot
from forest_shuffle.ai.bots.catalogue import BOTS
from forest_shuffle.ai.bots.specs import parse_spec
from forest_shuffle.ai.evaluation.weights import read_weights, write_weights
from forest_shuffle.benchmarks.positions import load_position
from forest_shuffle.engine.core import consistency_fault, distinct_moves, preview
from forest_shuffle.storage.json_files import parse_json
from forest_shuffle.storage.saves import SavedGame, saved_game_from
from forest_shuffle.storage.text_files import decode
from forest_shuffle.text.tables import example_text, score_table, table_text, table_view

SAMPLES = Path(__file__).parent.parent / "samples"
SEARCHES = [f"ismcts:evaluator={evaluator},iterations=12,memory=1" for evaluator in ("rollout", "net")]


class Target(NamedTuple):
    read: Callable  # bytes -> a value
    use: Callable  # the value, and a generator
    seeds: Callable  # -> valid inputs
    structured: Callable = mutated_text
    by_bytes: float = 0.15  # the share of mutations left to libFuzzer
    longest: int = 30_000

    def mutate(self, data, rng):
        return self.structured(data, self.seeds(), rng)


def accepts(target, data):
    try:
        value = target.read(data)
    except ForestShuffleError:
        return False
    target.use(value, random.Random(zlib.crc32(data)))
    return True


def _json(data):
    return parse_json(decode(data, "input"), "input")


def _dumped(value):
    return json.dumps(value, separators=(",", ":")).encode()


@cache
def _games():
    """Each kind of step, and some position for every number of players and mix of boxes."""
    by_step = {}
    for seed, (players, expansions) in enumerate(SETUPS[::3]):
        for game in random_game(players, expansions, seed):
            step = game.view(0).step
            by_step.setdefault(step and step.kind, game.copy())
    return [*by_step.values(), *(after_random_moves(40 + 15 * n, *setup, seed=n) for n, setup in enumerate(SETUPS))]


def look_from_every_seat(game):
    assert consistency_fault(game) is None
    for seat in range(game.players):
        view = game.view(seat)
        assert View.from_dict(view.to_dict()) == view
        assert view.sample(seat).view(seat) == view


def play_out(game, rng):
    look_from_every_seat(game)
    if not game.is_over:
        game.perft(2)
        view = game.view(game.to_move)
        preview(view, [rng.choice(distinct_moves(view))])
        game.apply(make_bot(rng.choice([*SEARCHES, "greedy"]), seed=1).choose(view))
    second_look = rng.randrange(40)
    for index in range(10_000):
        if game.is_over:
            break
        if index == second_look:
            look_from_every_seat(game)
        game.apply(rng.choice(game.legal_moves()))
    assert game.is_over
    assert len(game.scores()) == game.players


def use_view(view, rng):
    view.scores()
    if view.legal_moves() and len(view.hand) == view.hand_sizes[view.seat]:  # bots refuse a preview's unnamed cards
        assert make_bot(rng.choice(SEARCHES), seed=1).choose(view) in view.legal_moves()
    play_out(view.sample(rng.getrandbits(64)), rng)


def _use_move(move, rng):
    assert Move(str(move)) == move
    for game in _games():
        legal = move in game.legal_moves()
        try:
            game.copy().apply(move)
        except IllegalMoveError:
            assert not legal
        else:
            assert legal


@cache
def _moves():
    return sorted({str(move).encode() for game in _games() for move in game.legal_moves()[::7]})


def _use_record(saved, rng):
    assert saved_game_from(json.loads(saved.to_json())).moves == saved.moves
    play_out(saved.game(), rng)


@cache
def _records():
    start = table_view(table_text(load_position("middle").view(0)), "table").view.sample(1)
    seated = SavedGame(start, ["Anna", None], [None, "greedy"], from_table=True)
    seated.hints, seated.mean_loss = 2, [1.5, None]
    return [_dumped(seated.to_dict()), *(_dumped(game.to_record()) for game in _games())]


def _mutated_record(data, donors, rng):
    """Nearly any change makes a later move illegal, so most are followed by a repair: legal moves from there on."""
    data = mutated_json(data, donors, rng)
    if rng.random() < 0.7:
        with contextlib.suppress(Exception):  # a fault here is the target's to find
            record = _json(data)
            game, moves = saved_game_from({**record, "moves": []}).game(), []
            for move in record["moves"][:500] + [None] * rng.randrange(20):
                if legal := [str(legal) for legal in game.legal_moves()]:
                    moves.append(move if move in legal else rng.choice(legal))
                    game.apply(moves[-1])
            return _dumped({**record, "moves": moves})
    return data


@cache
def _views():
    return [_dumped(game.view(seat).to_dict()) for game in _games() for seat in {0, game.to_move or 0}]


def _mutated_view(data, donors, rng):
    """Sometimes a few moves on, to reach steps that no seed has with the oddities that this view has."""
    if rng.random() < 0.15:
        with contextlib.suppress(Exception):  # a fault here is the target's to find
            game = View.from_dict(_json(data)).sample(rng.getrandbits(64))
            for _ in range(rng.randint(1, 30)):
                game.apply(rng.choice(game.legal_moves()))
            return _dumped(game.view(rng.randrange(game.players)).to_dict())
    return mutated_json(data, donors, rng)


def _read_table(data):
    """`score` and `advise` ask different things of a table, so either may accept it."""
    text = decode(data, "input")
    try:
        score_table(text, "input")
    except ForestShuffleError:
        return table_view(text, "input").view
    with contextlib.suppress(ForestShuffleError):
        return table_view(text, "input").view


def _use_table(view, rng):
    if view is not None:
        table_text(view)
        use_view(view, rng)


@cache
def _tables():
    written = [table_text(game.view(game.to_move or 0)) for game in _games() if game.view(0).deck_size > 60]
    typed = [row["table"] for row in (*reference("tables.jsonl")[::4], *reference("typed-tables.jsonl"))]
    samples = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("table*.txt"))]
    return [text.encode() for text in (example_text(), *samples, *written, *typed)]


def _read_spec(data):
    """Several lines are a .toml file, and one is a spec's text. No file outside a scratch folder is ever named."""
    text = data.decode(errors="surrogateescape")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("a.toml").write_bytes(data if "\n" in text else b'bot = "ismcts"')
        if "\n" not in text and ".toml" in text.lower():
            text = text.replace("/", "")
        return parse_spec("a.toml" if "\n" in text else text)


def _use_spec(spec, rng):
    assert parse_spec(str(spec)).settings == spec.settings
    if spec.runs_code or "weights" in spec.given:
        return  # they name programs and files, and a fuzzer must not pick those
    small = {"iterations": 6, "threads": rng.randint(1, 2), "memory": 1}
    game = rng.choice([game for game in _games() if not game.is_over])
    bot = make_bot(spec.changed({key: value for key, value in small.items() if spec.takes(key)}), seed=1)
    assert bot.choose(game.view(game.to_move)) in game.legal_moves()


@cache
def _specs():
    texts = [*BOTS, *(parse_spec(name).full_text for name in BOTS), "a.toml:ms=50,threads=2"]
    texts += ["py:bot.py:Bot,depth=3,name=x", "exec:ms=20 python 'my bot.py'", "ismcts:evaluator=py:judge.py:Judge"]
    texts += ['format = 1\nbot = "ismcts"\n[settings]\niterations = 50\nexploration = 2.5\n', 'bot = "greedy"\n']
    return [text.encode() for text in texts]


def _use_weights(weights, rng):
    with tempfile.TemporaryDirectory() as folder:
        write_weights(path := Path(folder, "weights.npz"), weights)
        game = rng.choice([game for game in _games() if not game.is_over])
        view = game.view(game.to_move)
        judged = evaluate(view, path)
        assert all(map(math.isfinite, (*judged.scores, *judged.win_probabilities)))
        bot = make_bot(parse_spec("ismcts:iterations=6").changed({"weights": str(path)}), seed=1)
        assert bot.choose(view) in game.legal_moves()


TARGETS = {
    "moves": Target(lambda data: Move(data.decode(errors="surrogateescape")), _use_move, _moves, by_bytes=0.5),
    "records": Target(lambda data: saved_game_from(_json(data)), _use_record, _records, _mutated_record, by_bytes=0.1),
    "views": Target(lambda data: View.from_dict(_json(data)), use_view, _views, _mutated_view, by_bytes=0.05),
    "tables": Target(_read_table, _use_table, _tables, by_bytes=0.25, longest=8000),
    "specs": Target(_read_spec, _use_spec, _specs, by_bytes=0.4, longest=12_000),
    "weights": Target(
        lambda data: read_weights(data, "input"), _use_weights, small_weights, mutated_weights, 0.4, 200_000
    ),
}
