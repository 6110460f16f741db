PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: adventure test lint examples

adventure: $(VENV)/.solo
	@$(BIN)/solo adventure $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/solo tables check --strict

examples: $(VENV)/.test
	SOLO_REWRITE_EXAMPLES=1 $(BIN)/python -m pytest -q tests/test_examples.py

# Set-up talks on standard error, so that `make adventure > file` holds only the adventure.
$(BIN)/python:
	@echo "Making a virtual environment in $(VENV) ..." >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.solo: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install -q --disable-pip-version-check -e . >&2
	@$(BIN)/python -m compileall -q solo
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[$*]' >&2
	@$(BIN)/python -m compileall -q solo
	@touch $@ $(VENV)/.solo
