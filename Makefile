PYTHON ?= python3
SECONDS_EACH ?= 60
BIN := .venv/bin
KERNELS := $(shell find spacy_morphs components -name '*.pyx' -o -name '*.pxd')

.PHONY: demo test lint sanitize fuzz

demo: .venv/built
	$(BIN)/python examples/demo.py

test: .venv/built
	$(BIN)/pytest

lint: .venv/built
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(KERNELS)

# Builds a checked copy in build/sanitize, and runs the suite on it with many more spoilt files.
CHECKS := -fsanitize=address,undefined -fno-sanitize-recover=undefined -D_GLIBCXX_ASSERTIONS
sanitize: .venv/built
	mkdir -p build/sanitize
	git ls-files --cached --others --exclude-standard | tar -cf - -T - | tar -xf - -C build/sanitize
	ln -sfn ../components build/sanitize/spacy_morphs/components
	cd build/sanitize && CXXFLAGS="$(CHECKS)" \
		LDFLAGS="$(CHECKS)" $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	cd build/sanitize && PYTHONPATH="$$PWD" CORRUPTIONS=10000 PYTHONMALLOC=malloc \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		$(abspath $(BIN))/pytest --capture=sys $(TESTS)

fuzz: .venv/built
	$(BIN)/python -m pip install --quiet atheris
	for parser in counts text annotations morfessor pickle arpa markers; do \
		$(BIN)/python -m tools.fuzz $$parser -max_total_time=$(SECONDS_EACH) || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: setup.cfg setup.py $(KERNELS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	touch $@
