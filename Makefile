PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test check check-install format programs

demo: $(VENV)/.product
	@$(BIN)/hopstone demo

test: check check-install

check: $(VENV)/.tests programs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile

# What a user gets: a wheel with the default dependencies alone, run outside the checkout.
check-install: | $(BIN)/pip
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT \
	&& $(PYTHON) -m venv "$$folder" && "$$folder/bin/pip" install --quiet . && cd "$$folder" \
	&& ! bin/pip show --quiet torch 2>/dev/null \
	&& bin/hopstone demo | grep "through Piet Oost" \
	&& bin/hopstone sparql --store demo.hop 'ASK { ?who wdt:P19 ?where }' | grep yes

# The page is tested in Chromium and Firefox, scans in Tesseract, and office files as LibreOffice saves them.
# Without these their tests are skipped, or in CI fail.
PROGRAMS := chromium firefox-esr tesseract localc loimpress lowriter
PACKAGES := chromium firefox-esr fonts-dejavu-core tesseract-ocr libreoffice-calc libreoffice-impress libreoffice-writer
programs:
	@for program in $(PROGRAMS); do command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	if [ -z "$$missing" ]; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq \
		&& DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $(PACKAGES) >/dev/null; \
	else echo "To run every test, install Chromium, Firefox, Tesseract and LibreOffice. Not on PATH:$$missing"; fi

format: $(VENV)/.tests
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hopstone needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[lab,test]'
	@touch $@ $(VENV)/.product
