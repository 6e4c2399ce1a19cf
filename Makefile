PYTHON ?= python3
BIN := .venv/bin
PACKAGES := assets dbt_like_sql pipelines resources stepshot

.PHONY: install demo test test-cluster lock

install: .venv/installed

# Compiling on every core is quicker than pip's way. Some libraries ship files that are for other Pythons.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable ".[dev,cluster]"
	$(BIN)/python -m compileall -qq -j0 .venv/lib $(PACKAGES) || true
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
