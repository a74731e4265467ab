# The OpenCL Workbook: the targets of any book, and those for working on clbook itself.

CLBOOK := build/clbook
CLBOOK_FILE := build/clbook
KIT := tangle
BOOK_SOURCES := Makefile README.md README.zh.md CHANGELOG.md chapters docs tangle
PACKAGE_LISTS := tangle/packages tests/packages

include tangle/make/book.mk

ifeq ($(filter setup,$(MAKECMDGOALS)),)
include tangle/clbook.mk tangle/install.mk
-include tests/tests.mk
endif
