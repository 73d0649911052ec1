BIN := .venv/bin
FLOORS := .venv/floors

.PHONY: run test test-floors lint check-uci bench bench-all always

run: .venv/app
	$(BIN)/knn-digits

test: .venv/dev
	$(BIN)/python -m pytest

# Under the lowest version of each library that requirements.txt allows.
test-floors: .venv/dev
	$(BIN)/python -m venv --without-pip $(FLOORS)
	sed 's/>=\([^,]*\),.*/==\1/' requirements.txt > $(FLOORS)/requirements.txt
	grep -E '^(nbformat|playwright|psutil|pytest|scikit-learn)' requirements-dev.txt >> $(FLOORS)/requirements.txt
	$(BIN)/python -m pip --python $(FLOORS)/bin/python install --quiet -r $(FLOORS)/requirements.txt
	$(BIN)/python -m pip --python $(FLOORS)/bin/python install --quiet --no-deps mlxtend
	$(FLOORS)/bin/python -m pytest tests/core tests/lessons tests/ui tests/test_docs.py \
		tests/browser/test_evaluate.py

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

# This one contacts UCI, so CI does not run it.
check-uci: .venv/app
	$(BIN)/python -m scripts.check_uci

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed

bench-all: bench
	for name in tables accuracy whole_numbers calibrate teaching pages classroom interfaces memory; do \
		$(BIN)/python -m benchmarks.$$name || exit 1; done

.venv/made: always
	@sh scripts/make_venv.sh

.venv/app: .venv/made requirements.txt pyproject.toml
	@echo "Installing into .venv. The first time, this takes a minute or two."
	@$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/dev: .venv/app requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@
