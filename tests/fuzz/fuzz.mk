# libFuzzer targets: each .c here but fuzz.c is one. What they learn stays in build/fuzz/corpus/.

.PHONY: fuzz

FUZZ_SECONDS ?= 60
FUZZ_FLAGS := $(SANITIZE) -fsanitize=fuzzer-no-link,float-cast-overflow
FUZZ_TARGETS := $(or $(ONLY),$(filter-out fuzz,$(basename $(notdir $(wildcard tests/fuzz/*.c)))))
FUZZ_OBJECTS := $(STAGE_OBJECTS:build/sanitized/%=build/fuzz/%)

build/fuzz/%: CC := clang
$(eval $(call tool,build/fuzz/clbook,build/fuzz,$$(FUZZ_FLAGS)))

build/fuzz/bin/%: tests/fuzz/%.c tests/fuzz/fuzz.c tests/fuzz/fuzz.h $(FUZZ_OBJECTS)
	@$(call atomically,$(CC) $(TOOL_CFLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer -o $$out \
		$(filter-out %.h,$^) $(TOOL_LIBS))

FUZZ_SIM := $(filter-out build/fuzz/sim/driver/%,$(SIM_SOURCES:tangle/%.c=build/fuzz/%.o))
build/fuzz/bin/kernels: tests/fuzz/kernels.c $(FUZZ_SIM)
	@$(call atomically,$(CC) -std=c11 -Itangle $(FUZZ_FLAGS) -fsanitize=fuzzer -o $$out $^ -lm)

fuzz: $(FUZZ_TARGETS:%=build/fuzz/bin/%) ## fuzz each parser with libFuzzer (ONLY=target, FUZZ_SECONDS=60)
	@sh tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)
