# Targets for whoever teaches from the book. docs/teaching.md describes them.

.PHONY: handout mark

handout: $(CLBOOK_FILE) ## write build/handout/: the book and its sources, without solutions
	@$(clbook) handout

mark: $(CLBOOK_FILE) ## grade a class into build/marks.csv: make mark FROM=folder (ONLY=, DEVICE=)
	@$(clbook) class $(call given,FROM)
