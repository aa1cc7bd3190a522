# Tests, format and lint. `make test TESTS=tests/e2e/window.bats` and `make lint FILES=...` narrow
# them.

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
UNIT_SOURCES := $(wildcard tests/*/test_*.c)
TESTS ?= $(wildcard tests/e2e/*.bats) $(UNIT_SOURCES)
SUPPORT_OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(wildcard tests/support/*.c))

FILES ?= $(wildcard $(shell git ls-files --cached --others --exclude-standard 2>/dev/null))
C_FILES = $(filter %.c %.h,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
TYPED_FILES = $(filter-out tests/%,$(PYTHON_FILES))
SHELL_FILES = $(filter %.bats %.bash,$(FILES)) $(shell grep -lsx '\#!/bin/bash' /dev/null $(FILES))

.PHONY: test test-programs lint format tidy

test: all
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE) -Werror' test-programs
	@tests/run $(BUILD) $(TESTS)

test-programs: programs $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(TESTS)))

$(OBJ)/tests/%.o: INCLUDES += -Itests
$(BUILD)/tests/%: $(OBJ)/tests/%.o $(SUPPORT_OBJECTS) $(ARCHIVE)
	$(step) $(LINK) $^ $(LINK_LIBRARIES) -lcmocka -o $@

# Runs a command on a list of files, if there are any.
on = $(if $(strip $(2)),@echo '  $(1)'; $(1) $(2))

format:
	$(call on,clang-format -i,$(C_FILES))
	$(call on,shfmt -i 4 -w,$(SHELL_FILES))
	$(call on,black -q -l 100,$(PYTHON_FILES))

lint: tidy
	$(call on,clang-format --dry-run -Werror,$(C_FILES))
	$(call on,shfmt -i 4 -d,$(SHELL_FILES))
	$(call on,shellcheck -x,$(SHELL_FILES))
	$(call on,black -q -l 100 --check --diff,$(PYTHON_FILES))
	$(call on,flake8,$(PYTHON_FILES))
	$(call on,mypy,$(TYPED_FILES))

tidy:
	@echo $(filter %.c,$(FILES)) | xargs -r -P $$(nproc) -n 4 sh -c \
		'out=$$(clang-tidy --quiet "$$@" -- $(LANGUAGE) $(INCLUDES) -Itests 2>&1) || { echo "$$out" | grep -v "generated.$$"; exit 1; }' sh
