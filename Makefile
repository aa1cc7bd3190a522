# make              build everything into build/
# make test         run the tests, under ASan and UBSan
# make lint         check format, lint and types (make format applies the format)
# make bench        time each job beside its peers
# make demo         replay a synthetic capture and write its report
# make install      into $(DESTDIR)$(PREFIX)

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

include mk/build.mk
include mk/install.mk
include mk/check.mk
include $(wildcard models/*.mk)

.PHONY: bench demo clean

bench: all
	bench/run $(BENCH)

demo: all
	mk/demo $(BUILD)

clean:
	rm -rf $(BUILD)
