# `make run` installs and serves; `make test` installs and tests. Both need only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run test lint format benchmark

run: .venv/run-installed
	$(BIN)/tischrunde serve --open $(ARGS)

# Many tests start a process, which would compile the package again where Python may not cache it by itself.
test: .venv/dev-installed
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

# The JavaScript linter needs Node.js.
lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/dev-installed
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIOME) check --write

benchmark: .venv/run-installed
	$(BIN)/python benchmarks/engine_speed.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tischrunde needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/run-installed
