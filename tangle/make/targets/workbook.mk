# The reader's targets. docs/workbook.md describes them.

.PHONY: grade serve answers
export PORT SANDBOX SANDBOX_ALSO SANDBOX_MEMORY SANDBOX_DISK
export CLBOOK_GRADE_TIMEOUT = $(TIMEOUT)

grade: $(CLBOOK_FILE) ## check your answers in answers/ (ONLY=slug also writes its starters)
	@$(clbook) grade

answers: $(CLBOOK_FILE) ## move answers from the published page (FROM=file) or to it (TO=file)
	@$(clbook) $(if $(filter command,$(origin FROM)),unpack "$$FROM",pack $(call given,TO))

serve: $(CLBOOK_FILE) ## edit, run and check in the browser (PORT=, 0 for any free one)
	@exec $(clbook) serve "$$PORT"
