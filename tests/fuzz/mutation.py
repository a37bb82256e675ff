"""Mutations that keep an input's structure, so that many get past the first checks."""

import copy
import json
import re

_ODD_NUMBERS = [-1, 0, 1, 2, 3, 5, 10, 11, 63, 64, 65, 127, 128, 230, 231, 239, 240, 255, 256, 2**31, 2**64, -(2**63)]
_ODD_VALUES = [None, True, False, "", "\x1b[2J", "\ud800", 1.0, 1e400, float("nan"), [], {}, [[]], [None], {"kind": 1}]


def places(value):
    """Every container and key below a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def _nudged(value, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value + 1, value - 1, value + rng.randint(-9, 9), rng.randint(0, 240)])
    if isinstance(value, str):
        return re.sub(r"\d{1,9}", lambda number: str(_nudged(int(number[0]), rng)), value, count=1)
    return rng.randint(0, 6) if value is None else value


def _change_list(items, lists, rng):
    index, choice = rng.randint(0, max(0, len(items) - 1)), rng.randrange(6)
    if choice == 0 or not items:
        items.insert(index, rng.randint(1, 230))
    elif choice == 1:
        del items[index : rng.choice([index + 1, len(items)])]
    elif choice == 2:
        items[index:index] = [copy.deepcopy(items[index]) for _ in range(rng.choice([1, 1, 2, 10, 70, 250]))]
    elif choice == 3:
        items.insert(rng.randrange(len(items)), items.pop(index))
    else:  # to another list, so that every card is still in one place
        rng.choice(lists).append(copy.deepcopy(items.pop(index)))


def _change_value(root, donor, rng):
    spots = list(places(root))
    if not spots:
        return
    # The names of an object are few beside the items of its lists, and matter more.
    named = [spot for spot in spots if isinstance(spot[1], str)]
    holder, key = rng.choice(named if named and rng.random() < 0.7 else spots)
    value, choice = holder[key], rng.random()
    if choice < 0.08:
        holder[key] = copy.deepcopy(rng.choice(_ODD_VALUES + _ODD_NUMBERS))
    elif choice < 0.09:
        del holder[key]
    elif choice < 0.35:
        holder[key] = copy.deepcopy(rng.choice([h[k] for h, k in places(donor) if k == key] or [value]))
    elif choice < 0.5 and isinstance(value, (int, str)):
        other, name = rng.choice([(h, k) for h, k in spots if type(h[k]) is type(value)])
        holder[key], other[name] = other[name], value
    elif isinstance(value, list):
        _change_list(value, [h[k] for h, k in spots if isinstance(h[k], list)], rng)
    else:
        holder[key] = _nudged(value, rng)


def mutated_json(data, donors, rng):
    """`donors` are valid inputs, whose parts may be grafted on."""
    try:
        root = json.loads(data)
        for _ in range(rng.choice([1, 1, 1, 2, 4])):
            _change_value(root, json.loads(rng.choice(donors)), rng)
        return json.dumps(root, separators=(",", ":")).encode()
    except (ValueError, RecursionError):
        return rng.choice(donors)


def _words(text):
    return re.findall(r"\w+|\W", text)


def mutated_text(data, donors, rng):
    """Whole lines and words come from the donors, and numbers change a little or a lot."""
    lines = data.decode(errors="replace").split("\n")
    given = rng.choice(rng.choice(donors).decode().split("\n"))
    index, choice = rng.randrange(len(lines)), rng.randrange(8)
    words = _words(lines[index])
    at = rng.randint(0, len(words))
    if choice == 0:
        del lines[index]
    elif choice == 1:
        lines[index:index] = [rng.choice([given, lines[index]])] * rng.choice([1, 1, 1, 3, 70])
    elif choice == 2:
        lines.insert(rng.randrange(len(lines)), lines.pop(index))
    elif choice == 3:
        lines[index] = _nudged(lines[index], rng)
    elif choice == 4:
        lines[index] = re.sub(
            r"\d+", str(rng.choice([*_ODD_NUMBERS, "nan", "1e999", "9" * 5000, "²"])), lines[index], count=1
        )
    elif choice == 5:
        lines[index] = "".join(words[:at] + _words(given)[rng.randint(0, len(_words(given))) :])
    else:
        lines[index] = "".join([*words[:at], rng.choice(_words(given) or [""]), *words[at + rng.randint(0, 1) :]])
    return "\n".join(lines).encode()
