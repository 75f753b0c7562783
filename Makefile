PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard spacy_morphs/_core/*.pyx spacy_morphs/_core/*.pxd)

.PHONY: demo test lint

demo: .venv/built
	$(BIN)/python examples/demo.py

test: .venv/built
	$(BIN)/pytest

lint: .venv/built
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(KERNELS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: setup.cfg setup.py $(KERNELS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@
