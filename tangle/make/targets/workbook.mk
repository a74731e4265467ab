# The reader's targets. docs/workbook.md describes them.

.PHONY: grade serve answers project
export PORT SANDBOX SANDBOX_ALSO SANDBOX_MEMORY SANDBOX_DISK
export CLBOOK_GRADE_TIMEOUT = $(TIMEOUT)

grade: $(CLBOOK_FILE) ## check your answers in answers/ (ONLY=slug also writes its starters)
	@$(clbook) grade

answers: $(CLBOOK_FILE) ## move answers from the published page (FROM=file) or to it (TO=file)
	@$(clbook) $(if $(filter command,$(origin FROM)),unpack "$$FROM",pack $(call given,TO))

project: $(CLBOOK_FILE) ## write a lesson as a project of its own: make project NAME=slug TO=folder
	@$(clbook) --to=$(call given,TO) project $(call given,NAME)

serve: $(CLBOOK_FILE) ## edit, run and check in the browser (PORT=, 0 for any free one)
	@exec $(clbook) serve "$$PORT"
