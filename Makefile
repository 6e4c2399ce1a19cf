PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test test-cluster lock

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable ".[dev,cluster]"
	touch $@

demo: install
	$(BIN)/stepshot demo

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest --numprocesses 2 --dist loadscope --ignore tests/cluster

# Starts PostgreSQL and Redis servers of its own on loopback, and two workers.
test-cluster: install
	$(BIN)/pytest tests/cluster

# Pins what .venv now holds.
lock:
	$(BIN)/python -m pip list --format freeze --exclude-editable --exclude pip > constraints.txt
