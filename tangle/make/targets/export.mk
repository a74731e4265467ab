export RESULTS
.PHONY: epub pdf

epub: $(CLBOOK_FILE) ## write build/book.LANG.epub for each language (RESULTS=recording or live, ONLY=)
	@$(clbook) epub "$$RESULTS"

pdf: $(CLBOOK_FILE) ## write build/book.LANG.pdf (the same variables)
	@$(clbook) pdf "$$RESULTS"
