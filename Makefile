# `make run` installs and serves; `make test` installs and tests. Both need only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
BIOME := npx --yes @biomejs/biome@2.6.11
AXE_VERSION := 4.14.1
AXE := node_modules/.axe-core-$(AXE_VERSION)

.PHONY: run test bytecode lint format benchmark

run: .venv/run-installed
	$(BIN)/tischrunde serve --open $(ARGS)

# Whole files are dealt out in the order that tests/conftest.py gives them, so that each makes its fixtures once.
test: bytecode $(AXE)
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

# Many tests start a process, which would compile the package again where Python may not cache it by itself.
bytecode: .venv/dev-installed
	$(BIN)/python -m compileall -q src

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

# The accessibility test needs axe-core, and skips where there is no npm to install it.
$(AXE):
	if command -v npm >/dev/null; then \
		npm install --silent --no-save --no-package-lock --ignore-scripts --prefix . axe-core@$(AXE_VERSION) && touch $@; \
	fi

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tischrunde needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing, which can take a few minutes. / Die Installation kann einige Minuten dauern."
	$(PIP) --editable .
	@touch $@

.venv/dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/run-installed
