PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench bench-all

run: .venv/app
	$(BIN)/knn-digits

test: .venv/dev
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed

bench-all: bench
	for name in accuracy whole_numbers calibrate teaching pages classroom interfaces; do \
		$(BIN)/python -m benchmarks.$$name || exit 1; done

.venv/app: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/dev: .venv/app requirements-dev.txt
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
