# Executables, man pages and completions. New files are found by their folder.

LIBRARIES := $(shell awk '$$1 == "build" { print $$3 }' dependencies.txt)
MODULES := $(filter-out -l%,$(LIBRARIES))
INCLUDES := -Ilib $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(MODULES)))
LINK_LIBRARIES := $(shell pkg-config --silence-errors --libs $(MODULES)) $(filter -l%,$(LIBRARIES)) -lm

LANGUAGE := -std=c11 -D_GNU_SOURCE -pthread -fno-math-errno
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-unused-parameter
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) -ffunction-sections -MMD -MP
# An executable keeps only the code and libraries that it calls.
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) -Wl,--as-needed,--gc-sections

# See lib/base/simd.h.
SIMD_LEVELS := base $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),avx2 avx512)
SIMD_FLAGS_avx2 := -mavx2 -mfma -mbmi2
SIMD_FLAGS_avx512 := $(SIMD_FLAGS_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq

OBJ := $(BUILD)/obj
SIMD_SOURCES := $(wildcard lib/*/*.simd.c)
LIB_SOURCES := $(filter-out $(SIMD_SOURCES),$(wildcard lib/*/*.c))
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(OBJ)/%.o) \
	$(foreach level,$(SIMD_LEVELS),$(SIMD_SOURCES:%.simd.c=$(OBJ)/%.$(level).o))
ARCHIVE := $(BUILD)/libethoduct.a

STAGES := $(basename $(notdir $(wildcard sources/*.c filters/*.c sinks/*.c)))
RUNNER_OBJECTS := $(patsubst %.c,$(OBJ)/%.o,$(wildcard runner/*.c))
COMMANDS := $(STAGES) $(if $(RUNNER_OBJECTS),ethoduct)
PROGRAMS := $(COMMANDS:%=$(BUILD)/bin/%)

SHARE := $(BUILD)/share
RESOURCES := $(addprefix $(SHARE)/ethoduct/,$(wildcard models/*.model models/*.md pipelines/* schemas/*) stages.txt)
MAN_PAGES := $(foreach section,1 5 7, \
	$(patsubst man/%.scd,$(SHARE)/man/man$(section)/%,$(wildcard man/*.$(section).scd)))
COMPLETIONS := $(COMMANDS:%=$(SHARE)/bash-completion/completions/%)

.PHONY: all programs have-dependencies
.DELETE_ON_ERROR:
.SECONDARY:

all: programs $(MAN_PAGES) $(COMPLETIONS)
programs: $(PROGRAMS) $(RESOURCES)

have-dependencies:
	@pkg-config --print-errors --exists $(MODULES) || \
		{ echo 'Libraries are missing: ./bootstrap build installs them.' >&2; exit 1; }

# Starts a recipe: makes the target's folder, and shows only the target unless V=1.
step = @mkdir -p $(@D); $(if $(V),set -x,echo '  $@');

$(OBJ)/%.o: %.c | have-dependencies
	$(step) $(COMPILE) -c $< -o $@

$(OBJ)/lib/report/page.o: lib/report/page.css

define simd_rule
$(OBJ)/%.$(1).o: %.simd.c | have-dependencies
	$$(step) $$(COMPILE) -DSIMD_BUILD_$(1) $(SIMD_FLAGS_$(1)) -ffp-contract=fast -c $$< -o $$@
endef
$(foreach level,$(SIMD_LEVELS),$(eval $(call simd_rule,$(level))))

# The folders are listed so that a removed source leaves the archive too.
$(ARCHIVE): $(LIB_OBJECTS) $(wildcard lib/*/)
	$(step) rm -f $@ && $(AR) qcsT $@ $(LIB_OBJECTS)

define stage_rule
$(BUILD)/bin/%: $(OBJ)/$(1)/%.o $(ARCHIVE)
	$$(step) $$(LINK) $$^ $$(LINK_LIBRARIES) -o $$@
endef
$(foreach folder,sources filters sinks,$(eval $(call stage_rule,$(folder))))

$(BUILD)/bin/ethoduct: $(RUNNER_OBJECTS) $(ARCHIVE)
	$(step) $(LINK) $^ $(LINK_LIBRARIES) -o $@

# The runner's list of our own stages; see lib/pipeline/catalogue.h.
$(SHARE)/ethoduct/stages.txt: $(STAGES:%=$(BUILD)/bin/%)
	$(step) for stage in $^; do $$stage --help | sed -n 1p; done >$@

$(SHARE)/ethoduct/%: %
	$(step) cp $< $@

$(SHARE)/man/man1/%.1: man/%.1.scd $(BUILD)/bin/% mk/man-page
	$(step) mk/man-page $(BUILD)/bin/$* $< >$@

$(SHARE)/man/man5/%: man/%.scd
	$(step) scdoc <$< >$@

$(SHARE)/man/man7/%: man/%.scd
	$(step) scdoc <$< >$@

$(SHARE)/bash-completion/completions/%: $(BUILD)/bin/%
	$(step) $< --describe bash >$@

-include $(wildcard $(OBJ)/*/*.d $(OBJ)/*/*/*.d)

# For a stage that is built outside the tree, with -Ilib and the archive.
.PHONY: flags
flags:
	@echo $(LANGUAGE) $(INCLUDES) -Wl,--as-needed $(LINK_LIBRARIES)
