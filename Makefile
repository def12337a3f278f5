# make setup   installs the packages that this machine lacks (Debian, Ubuntu)
# make         builds build/tropism
# make demo    renders scenes/figure1.yaml to output/
# make test    runs the tests; ONLY=word picks the test programs whose path holds the word
# make lint    runs clang-format and clang-tidy; FILES="..." picks the files
# make bench   measures speed beside the baselines; ONLY=word picks benchmarks

BUILD ?= build
CFLAGS ?= -O2 -g1
JOBS ?= $(shell nproc)
MAKEFLAGS += --no-print-directory

PACKAGES = build-essential pkg-config libcairo2-dev libpango1.0-dev libpng-dev libyaml-dev \
	libavcodec-dev libavformat-dev libswscale-dev libswresample-dev \
	libjson-glib-dev libtiff-dev libzip-dev libcsv-dev libxxhash-dev liblcms2-dev \
	fonts-liberation2 fonts-stix
TEST_PACKAGES = libcmocka-dev ffmpeg poppler-utils libxml2-utils librsvg2-bin ghostscript parallel \
	python3-jsonschema python3-yaml \
	$(if $(shell grep -sx ID=debian /etc/os-release),chromium)
LINT_PACKAGES = clang clang-format clang-tidy libclang-rt-dev
BENCH_PACKAGES = ffmpeg python3-matplotlib python3-numba

# `setup` serves the goals named beside it. Alone, it serves building and testing.
GOALS = $(filter-out setup,$(MAKECMDGOALS))
WANTED = $(PACKAGES) $(if $(or $(filter test,$(GOALS)),$(if $(GOALS),,alone)),$(TEST_PACKAGES)) \
	$(if $(filter lint,$(GOALS)),$(LINT_PACKAGES)) $(if $(filter bench,$(GOALS)),$(BENCH_PACKAGES))

# The rules run in a second make, so that they see the libraries that `setup` has just installed.
RULES = $(MAKE) -f tools/rules.mk -j$(JOBS) BUILD='$(BUILD)' CFLAGS='$(CFLAGS)'

.PHONY: all setup demo test lint format bench reference clean
.NOTPARALLEL:

all:
	@$(RULES) $(BUILD)/tropism

setup:
	@tools/install-packages $(WANTED)

demo: all
	$(BUILD)/tropism render scenes/figure1.yaml

test lint format bench reference:
	@$(RULES) $@

clean:
	rm -rf '$(BUILD)'
