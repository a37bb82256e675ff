"""One target under atheris, in the folder that `campaign` made for it."""

import hashlib
import json
import random
import sys
import time
import traceback
import warnings
from collections import deque
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["forest_shuffle"]):
    from fuzz.targets import TARGETS, accepts

target = TARGETS[sys.argv.pop(1)]
tally = {"runs": 0, "accepted": 0}
tally_file = Path("tally.json").open("w")  # noqa: SIM115 - libFuzzer ends the process without telling Python
places = set()
lately_accepted = deque(maxlen=200)


def keep_finding(data, error):
    """An exception does no harm to the process, so the run goes on. One input is kept for each place."""
    place = type(error), *((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-2:])
    if place not in places:
        places.add(place)
        path = Path("findings", f"{type(error).__name__}-{hashlib.sha256(data).hexdigest()[:8]}")
        path.write_bytes(data)
        print(path, "".join(traceback.format_exception(error)), sep="\n", file=sys.stderr)


def try_input(data):
    try:
        if accepts(target, data):
            tally["accepted"] += 1
            lately_accepted.append(data)
    except Exception as error:
        keep_finding(data, error)
    tally["runs"] += 1
    tally_file.seek(0)
    tally_file.write(json.dumps({**tally, "cpu_seconds": time.process_time()}).ljust(100))
    tally_file.flush()


def mutate(data, max_size, seed):
    rng = random.Random(seed)
    if lately_accepted and rng.random() < 0.5:  # the corpus fills up with refusals, one for each check
        data = rng.choice(lately_accepted)
    if rng.random() < target.by_bytes:
        return atheris.Mutate(data, max_size)
    return target.mutate(data, rng)[:max_size]


warnings.simplefilter("ignore")
for index, seed in enumerate(target.seeds()):
    Path("corpus", f"seed-{index}").write_bytes(seed)
atheris.Setup([*sys.argv, f"-max_len={target.longest}"], try_input, custom_mutator=mutate)
atheris.Fuzz()
