.PHONY: test-simulator

# The runner is built for the loader, and again against the simulator with the sanitizers.
RUNNER_SOURCES := tests/sim/runner.c $(wildcard tangle/runtime/*.c)
build/tests/runner: $(RUNNER_SOURCES)
	@$(call atomically,$(CC) -std=c11 -O1 -Itangle/runtime -o $$out $^ -lOpenCL -lm)
build/tests/sim-runner: $(RUNNER_SOURCES) $(SIM_SOURCES:tangle/%.c=build/sanitized/%.o)
	@$(call atomically,$(CC) -std=c11 $(SANITIZE) -Itangle/runtime -o $$out $^ -lm -pthread)
build/tests/sim-api: tests/sim/api.c $(SIM_SOURCES:tangle/%.c=build/sanitized/%.o)
	@$(call atomically,$(CC) -std=c11 $(SANITIZE) -o $$out $^ -lcmocka -lm -pthread)

test-simulator: build/clbook build/tests/runner build/tests/sim-runner build/tests/sim-api
	@CMOCKA_MESSAGE_OUTPUT=TAP build/tests/sim-api
	@node --test --test-concurrency=1 --test-reporter=tap tests/sim/*.test.mjs
