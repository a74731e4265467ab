# `make help` lists this book's targets.

# The clbook that started this book or, on another machine, the one on the PATH.
started_by := {{clbook}}
CLBOOK ?= $(if $(shell test -x $(started_by) && echo yes),$(started_by),clbook)
KIT := build/kit

ifneq ($(shell $(CLBOOK) kit && echo ready),ready)
$(error cannot run clbook; name it with: make CLBOOK=path/to/clbook)
endif
include $(KIT)/make/book.mk
