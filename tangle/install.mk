# Installs clbook, and packs this repository. The kit is linked into the program, so there is only
# that and the manual to install.

PREFIX ?= /usr/local
# The recipes read these from the environment, so a path may hold spaces and quotes.
export PREFIX DESTDIR

# A shell leaves the tilde of PREFIX=~/.local alone unless it is bash.
under_home = $$HOME$${PREFIX\#?}
installed = "$$DESTDIR$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(under_home),$$PREFIX)"

install: build/clbook ## install clbook and its manual (PREFIX=/usr/local, DESTDIR=)
	@mkdir -p $(installed)/bin $(installed)/share/man/man1 $(installed)/share/doc/clbook
	@install -m 755 build/clbook $(installed)/bin/clbook
	@install -m 644 docs/clbook.1 $(installed)/share/man/man1/clbook.1
	@install -m 644 $(MANUAL) $(installed)/share/doc/clbook
	@printf 'Installed %s\n' $(installed)/bin/clbook

uninstall: ## remove what make install put there (the same PREFIX and DESTDIR)
	@rm -f $(installed)/bin/clbook $(installed)/share/man/man1/clbook.1
	@rm -rf $(installed)/share/doc/clbook

DIST := clbook-$(shell sed -n 's/.*define CLBOOK_VERSION "\(.*\)"/\1/p' tangle/cli/main.c)
.PHONY: install uninstall dist build/$(DIST).tar.gz
DIST_FILES = $(wildcard Makefile README* LICENSE* CHANGELOG.md CONTRIBUTING.md .ci .devcontainer .clang-format .clang-tidy .gitattributes \
	.gitignore .npmrc eslint.config.mjs package.json package-lock.json tsconfig.json \
	book chapters docs kernels src tangle tests)

dist: build/$(DIST).tar.gz ## pack the sources and the published book into a tarball in build/
	@echo "Packed $<"

# The link gives every path its first folder, for which GNU and BSD tar have different options.
build/$(DIST).tar.gz:
	@$(call atomically,mkdir $$out.link && ln -s ../.. $$out.link/$(DIST) && \
		{ COPYFILE_DISABLE=1 tar -C $$out.link -czf $$out --exclude='$(DIST)/book/live' \
		--exclude='*~' --exclude='*.swp' --exclude=.DS_Store $(DIST_FILES:%=$(DIST)/%); \
		status=$$?; rm -r $$out.link; [ $$status = 0 ]; })
