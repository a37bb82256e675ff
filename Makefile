# Everything is set up in .venv on first use. docs/development.md describes the targets.
PYTHON ?= python3
# On Linux, PyPI's PyTorch brings several GB of CUDA. So only `make check` installs it, and keeps one that is there.
TORCH ?= torch==2.13.0
BIN := .venv/bin
# The libraries that other people's learners bring, which only the slow tests use.
RESEARCH := open_spiel sb3-contrib onnx onnxruntime
MINUTES ?= 135
LONG_RUN := --out training/long_run/next --minutes $(MINUTES) --weights shipped \
	--every-table 0.15 --targets search --rate 0.000025 --final-rate 0.000002 --seed 46
# Python compiles the few modules that it imports sooner than pip compiles them all.
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
PYTEST := $(BIN)/pytest
NODE_BIN := tests/browser/node_modules/.bin
# $(call install,TABLE,KEY) installs one of pyproject.toml's lists.
install = $(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["$(1)"]["$(2)"], sep="\n")' \
	> .venv/$(2).txt && $(PIP) --requirement .venv/$(2).txt
# Only for this processor, which halves the time. It is not exported, so that a wheel which a test builds stays portable.
NATIVE := FOREST_SHUFFLE_BUILD=$${FOREST_SHUFFLE_BUILD:-native}
COMPILE := $(NATIVE) $(BIN)/python setup.py --quiet build_ext --inplace
SIDE_BY_SIDE = { $(call install,project,dependencies); } & $(COMPILE); status=$$?; wait $$! && exit $$status
# $(call slowly,WHAT,COMMAND) runs the command, and prints a dot for each second that it takes.
slowly = printf '%s ' '$(1)'; (while sleep 1; do printf .; done) & trap "kill $$!; echo" EXIT; trap 'exit 130' INT TERM; $(2)
CYTHON_FILES = $(shell find */ -name build -prune -o \( -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi' \) -print)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: help web play build test lint check browser slow torch train bench fuzz translations clean
.NOTPARALLEL:

help:
	@echo "make web            set up, and play in the browser (ARGS=--lan lets phones join)"
	@echo "make play           set up, and play in the terminal (ARGS='--opponent easy' passes options)"
	@echo "make test           style, types and the quick tests"
	@echo "make check          those, then the page, the checked build, the installs and the other slow tests"
	@echo "make browser        style and types of the page, and its tests in Chromium"
	@echo "make build          recompile whatever changed"
	@echo "make train          train on from the shipped network, until the run has MINUTES=$(MINUTES) in all"
	@echo "make bench          the benchmarks, under pytest-benchmark"
	@echo "make fuzz           five minutes on each reader (ARGS='views --seconds 60')"
	@echo "make translations   bring the .po files up to date with the source"
	@echo "make clean          delete what was compiled"

web: build
	@$(BIN)/forest-shuffle web $(ARGS)

play: build
	@$(BIN)/forest-shuffle play $(ARGS)

build: .venv/.playing
	@$(COMPILE)

test: lint
	$(PYTEST) --numprocesses auto --maxprocesses 8 $(ARGS)

lint: .venv/.testing build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@echo $(BIN)/cython-lint && $(BIN)/cython-lint $(CYTHON_FILES)
	@# It checks only the layout of an included file, so each is checked again as a module.
	@rm -rf build/lint && for file in $(filter %.pxi,$(CYTHON_FILES)); do \
		mkdir -p build/lint/$$(dirname $$file) && cp $$file build/lint/$$file.pyx; done
	@$(BIN)/cython-lint --no-pycodestyle $(patsubst %,build/lint/%.pyx,$(filter %.pxi,$(CYTHON_FILES)))
	$(BIN)/mypy -p forest_shuffle

check: torch test browser slow

browser: .venv/.browsing build
	$(NODE_BIN)/biome check --error-on-warnings --config-path tests/browser ui/web/page
	$(NODE_BIN)/tsc --project tests/browser
	$(PYTEST) tests/browser $(ARGS)

slow: .venv/.testing build
	@test -z "$(TORCH)" || $(PIP) $(RESEARCH)
	$(PYTEST) -m slow --numprocesses 2 --dist loadfile $(ARGS)

torch: .venv/.playing
	@test -z "$(TORCH)" || $(BIN)/python -m pip --quiet --quiet show torch || $(PIP) "$(TORCH)"

train: torch build
	$(BIN)/forest-shuffle train $(LONG_RUN) $(ARGS)

bench: .venv/.testing build
	$(PYTEST) tests/benchmarks/test_speed.py --benchmark-enable --benchmark-columns=median,iqr,rounds $(ARGS)

fuzz: .venv/.fuzzing build
	PYTHONPATH=tests $(BIN)/python -m fuzz.campaign $(ARGS)

translations: build
	$(BIN)/python -m forest_shuffle.text.extraction

clean:
	find */ -depth \( -name _plain -o -name _avx2 -o -name '*.so' \) -exec rm -rf {} +
	rm -rf build dist

# The build tools go into .venv, not into a temporary place, so that `make build` has them too.
.venv/.tools: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Forest Shuffle needs Python 3.11 or later. Name one: make PYTHON=python3.13"; exit 1; }
	@test -x $(BIN)/pip || { $(call slowly,[1/4] Making .venv,$(PYTHON) -m venv .venv); }
	@$(call slowly,[2/4] Fetching the build tools,$(call install,build-system,requires))
	@touch $@

# Fetching waits for the network and compiling for the processor, so they run side by side.
.venv/.playing: .venv/.tools
	@$(call slowly,[3/4] Compiling the engine and fetching the libraries,$(SIDE_BY_SIDE))
	@$(call slowly,[4/4] Installing the command,$(NATIVE) $(PIP) --no-build-isolation --no-deps --editable .)
	@touch $@

.venv/.testing: .venv/.playing
	$(NATIVE) $(PIP) --no-build-isolation --editable ".[dev,cluster,environments]"
	@touch $@

.venv/.browsing: .venv/.testing tests/browser/package-lock.json
	$(PIP) playwright
	npm ci --prefix tests/browser --no-audit --no-fund
	@touch $@

.venv/.fuzzing: .venv/.playing
	$(PIP) atheris
	@touch $@
