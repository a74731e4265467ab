# Tests, linters and benchmarks. docs/testing.md says what each covers.

.PHONY: test test-unit test-tool test-course test-browser test-pages test-runtimes test-export test-projects \
	test-arm lint check-generated bench course-copy runtimes-pocl runtimes-others

test: ## run the unit, end-to-end, simulator, course and browser tests
	@$(MAKE) -j2 build/clbook build/sanitized/clbook $(UNIT_TESTS)
	@sh tests/total.sh "$(MAKE)" 'test-unit test-course test-simulator' 'test-tool test-browser'

# These suites run whole lessons, and read none of their times.
test-course test-runtimes test-projects: export CLBOOK_TIME_ONCE = 1

UNIT_TESTS = $(patsubst tests/unit/%.c,build/tests/%,$(wildcard tests/unit/test_*.c))
STAGE_OBJECTS = $(filter-out build/sanitized/cli/%,$(TOOL_SOURCES:tangle/%.c=build/sanitized/%.o)) \
	build/sanitized/kit.o

build/tests/test_runtime: tests/unit/test_runtime.c tests/unit/fake_opencl.c \
		$(wildcard tangle/runtime/*.[ch] tests/unit/*.h)
	@$(call atomically,$(CC) -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra $(SANITIZE) \
		-Itangle/runtime -o $$out $(filter %.c,$^) -lcmocka -lOpenCL -lm)

build/tests/test_%: tests/unit/test_%.c $(STAGE_OBJECTS)
	@$(call atomically,$(CC) $(TOOL_CFLAGS) $(SANITIZE) -o $$out $^ $(TOOL_LIBS) -lcmocka)

test-unit: $(UNIT_TESTS)
	@status=0; for test in $^; do CMOCKA_MESSAGE_OUTPUT=TAP $$test || status=1; done; exit $$status

test-tool: build/clbook build/sanitized/clbook
	@bats --tap tests/tool

# The copy has links to what a book reads, and a build/ of its own.
COURSE := build/tests/course
course-copy: build/clbook
	@mkdir -p $(COURSE)/build && for name in chapters tangle tests downloads; do \
		ln -sfn ../../../$$name $(COURSE)/$$name; done && ln -sf ../../../clbook $(COURSE)/build/
	@cd $(COURSE) && build/clbook --kit=tangle --device="$$DEVICE" book

test-course: course-copy
	@cd $(COURSE) && bats --tap tests/course

test-browser: build/clbook build/sanitized/clbook
	@node --test --test-reporter=tap tests/browser/*.test.mjs

test-pages: build/clbook ## try every exercise and run of the published book, in Chromium and Firefox
	@node --test --test-reporter=tap --test-concurrency=2 tests/browser/whole/*.test.mjs

test-runtimes: build/clbook ## run every lesson on PoCL 7.1, Intel's runtime and a small device
	@sh tests/total.sh "$(MAKE)" runtimes-pocl runtimes-others

runtimes-pocl:
	@bats --tap --filter '^(PoCL|the sim|work-groups of one$$)' tests/runtimes

runtimes-others:
	@bats --tap --filter '^(Intel|Mesa|work-groups of one dim|16 KiB)' tests/runtimes

test-export: build/clbook build/sanitized/clbook ## export a small book, and check its EPUBs and PDFs
	@bats --tap tests/export

test-projects: build/clbook ## write every lesson as a project, and build and run it
	@bats --tap tests/projects

test-arm: tangle ## run the mobile lesson for aarch64 under qemu-user
	@tests/arm/run.sh

bench: build/clbook ## time the book's kernels and clbook beside their peers (ONLY=case)
	@$(CLBOOK) --kit=$(KIT) tangle && tests/bench/run.sh $${ONLY:+"$$ONLY"}

lint: tangle ## run the formatters' checks, the linters and the type checker
	@TOOL_CFLAGS='$(TOOL_CFLAGS)' tests/lint.sh

check-generated: publish ## fail if the committed src/, kernels/ or book/ is stale
	@stale=$$(git status --porcelain -- src kernels book); [ -z "$$stale" ] || \
		{ echo "$$stale"; echo "These are stale: run make publish, and commit them."; exit 1; }

.PHONY: test-stress
test-stress: build/clbook build/sanitized/clbook ## kill make at 100 random moments (KILLS=, SEED=)
	@KILLS=$(or $(KILLS),100) bats --tap tests/tool/surviving.bats

include $(sort $(wildcard tests/*/*.mk))
