# Targets for a book's author. docs/authoring.md describes them.

.PHONY: new stitch sync translations doctor manual

# Only from the command line: WSL, for one, keeps the machine's name in NAME.
given = $(if $(filter command,$(origin $1)),"$$$1","")

new: $(CLBOOK_FILE) ## add a lesson: make new NAME=slug (FROM=zh puts its code in zh.md)
	@$(clbook) --from=$(call given,FROM) new $(call given,NAME)

stitch: $(CLBOOK_FILE) ## carry edits in src/ and kernels/ back into the chapters
	@$(clbook) stitch

sync: $(CLBOOK_FILE) ## make the other languages' code follow one's: make sync FROM=zh
	@$(clbook) --from=$(call given,FROM) sync

translations: $(CLBOOK_FILE) ## list sections whose twin is missing or behind (MARK=slug when done, IN=lang)
	@$(clbook) --in=$(call given,IN) $(if $(filter command,$(origin MARK)),mark "$$MARK",translations)

manual: $(CLBOOK_FILE) ## write the manual into build/manual/
	@$(clbook) manual

# The packages come first, since clbook cannot be built without some of them.
doctor: ## name the OpenCL loader, drivers and devices, and what is missing
	@sh $(KIT)/make/setup.sh --report $(PACKAGE_LISTS) -- book serve grade epub pdf
	@$(if $(CLBOOK_FILE),$(MAKE) -s $(CLBOOK_FILE) &&) $(clbook) doctor
