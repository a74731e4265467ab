# The targets that every book has. Its Makefile sets these, and then includes this file:
#   CLBOOK        the command that runs clbook
#   CLBOOK_FILE   a file to make before running it, if any
#   KIT           the folder that holds runtime/ and make/
#   BOOK_SOURCES  files and folders for the published book to offer as an archive, if any
# A comment that starts with ## is a line of `make help`.

.DEFAULT_GOAL := book
MAKEFLAGS += --no-builtin-rules --no-print-directory

# Variables reach clbook through the environment, so the shell never reads their text as code.
export DEVICE ONLY AS LAUNCHER
export CLBOOK_MAKE := $(MAKE)
export CLBOOK_SOURCES := $(BOOK_SOURCES)
# Make's own AS names the assembler.
ifeq ($(origin AS),default)
AS :=
endif
clbook = $(CLBOOK) --kit=$(KIT) --device="$$DEVICE" --only="$$ONLY" --launcher="$$LAUNCHER" \
	$(if $(filter-out 0,$(FORCE)),--force)

.PHONY: book tangle record publish clean help setup

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# Setup finishes first, even under -j, and a fresh make then finds what it installed.
# A chapter's list of packages may declare a goal of setup alone, by starting a line with "+".
setup_goals := $(shell sed -n 's/^+\([^ ,]*\).*/\1/p' /dev/null $(wildcard chapters/*/packages))
after_setup := $(filter-out setup $(setup_goals),$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
setup: ## install what the other goals lack, as in: make setup book
	@sh $(KIT)/make/setup.sh $(PACKAGE_LISTS) -- $(if $(after_setup),,book) $(filter-out setup,$(MAKECMDGOALS))
	$(if $(after_setup),@$(MAKE) $(after_setup))
$(filter-out setup,$(MAKECMDGOALS)): setup
	@:

else

ifneq ($(filter 3.% 4.0 4.1,$(MAKE_VERSION)),)
$(error this needs GNU Make 4.2 or later, not $(MAKE_VERSION). On macOS: brew install make, and use gmake)
endif

book: $(CLBOOK_FILE) ## tangle, compile, run, and weave book/live/ (DEVICE=, ONLY=slug, FORCE=1)
	@$(clbook) book

tangle: $(CLBOOK_FILE) ## check the chapters, and write src/ and kernels/
	@$(clbook) tangle

record: $(CLBOOK_FILE) ## save this device's results: make record AS=NAME (REPLACE=1 over another's)
	@$(clbook) $(if $(filter-out 0,$(REPLACE)),--replace) record "$$AS"

publish: $(CLBOOK_FILE) ## rebuild book/ from the recorded results
	@$(clbook) publish

include $(sort $(wildcard $(KIT)/make/targets/*.mk))

clean: ## remove build/ and book/live/; answers and downloads stay
	@if [ -e build/lock ]$(if $(CLBOOK_FILE), && [ -x $(CLBOOK_FILE) ]); then $(CLBOOK) clean; \
		else rm -rf build book/live; fi
	$(if $(and $(filter build/%,$(KIT)),$(filter-out clean,$(MAKECMDGOALS))),@$(CLBOOK) kit)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

# With `clean` among the goals, they run in order.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

endif
