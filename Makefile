# The OpenCL Workbook: the targets of any book, and those for working on clbook itself.

CLBOOK := build/clbook
CLBOOK_FILE := build/clbook
KIT := tangle
BOOK_SOURCES := Makefile README.md README.zh.md CHANGELOG.md chapters docs tangle
PACKAGE_LISTS := tangle/packages tests/packages

# A first build of clbook uses every core. With one goal, that is all that make has to run at once.
ifeq ($(wildcard build/clbook)$(word 2,$(MAKECMDGOALS))$(filter -j%,$(MAKEFLAGS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

include tangle/make/book.mk

ifeq ($(filter setup,$(MAKECMDGOALS)),)
include tangle/clbook.mk tangle/install.mk
-include tests/tests.mk
endif
