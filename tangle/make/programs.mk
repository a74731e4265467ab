# Compiles lessons. clbook runs this with KIT, LESSONS (slugs) and the programs that it needs as
# goals, after writing each lesson's few lines to build/rules/SLUG.mk.
#
# Every output is made under another name and then renamed, so a killed build leaves no half of one.

CFLAGS ?= -O2
CXXFLAGS ?= -O2
ifeq ($(shell uname -s),Darwin)
OPENCL ?= -framework OpenCL
brew := $(or $(shell brew --prefix 2>/dev/null),/usr/local)
CPPFLAGS += -DCL_SILENCE_DEPRECATION -I$(brew)/include
# Homebrew keeps these out of its own include folder.
CPPFLAGS += $(addprefix -I$(brew)/opt/,opencl-headers/include opencl-clhpp-headers/include)
LDFLAGS += -L$(brew)/lib
else
OPENCL ?= -lOpenCL
endif

RUNTIME := $(KIT)/runtime
WARNINGS := -Wall -Wextra
RUNTIME_OBJECTS := $(patsubst $(RUNTIME)/%.c,build/obj/runtime.d/%.o,$(wildcard $(RUNTIME)/*.c))
PICTURE_OBJECT := build/obj/runtime.d/picture/picture.o
LINES_OBJECT := build/obj/runtime.d/probe/lines.o

# Everything is rebuilt when the compiler or its flags change.
TOOLCHAIN := build/toolchain
toolchain := $(shell $(CC) --version 2>&1) $(CC) $(CXX) $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) \
	$(LDFLAGS) $(LDLIBS) $(OPENCL) $(CPATH) $(C_INCLUDE_PATH) $(CPLUS_INCLUDE_PATH) $(LIBRARY_PATH)
$(shell mkdir -p build/obj)
ifneq ($(strip $(file <$(TOOLCHAIN))),$(strip $(toolchain)))
$(file >$(TOOLCHAIN),$(strip $(toolchain)))
endif

# $(call list_inputs,COMPILER,SOURCES): notes every file that the output is made from. clbook keeps
# a hash of them, and removes the output when that changes.
made = build/obj/made/$(subst /,@,$@)
list_inputs = mkdir -p $(@D) build/obj/made && rm -f $@ $(made).stamp && \
	{ echo $^; $1 -M $2 2>/dev/null || :; } >$(made).inputs

# `private` below keeps a lesson's own flags from reaching these shared objects.
build/obj/runtime.d/%.o: $(RUNTIME)/%.c $(TOOLCHAIN)
	$(call list_inputs,$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -I$(RUNTIME),$<)
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -I$(RUNTIME) -c -o $@.part $<
	mv $@.part $@

build/obj/runtime.a: $(RUNTIME_OBJECTS)
	rm -f $@.part
	$(AR) rcs $@.part $^
	mv $@.part $@

build/probe: $(RUNTIME)/probe/probe.c build/obj/runtime.a
	$(call list_inputs,$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -I$(RUNTIME),$<)
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -I$(RUNTIME) $(LDFLAGS) -o $@.part $^ $(OPENCL) -lm
	mv $@.part $@

build/supervise: $(RUNTIME)/probe/supervise.c $(TOOLCHAIN)
	$(call list_inputs,$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS),$<)
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@.part $<
	mv $@.part $@

# ---- One program or shared library, compiled and linked in one call ----

sources = $(filter %.c %.cpp,$^)
is_cpp = $(filter %.cpp,$(sources))
flags = $(if $(is_cpp),-std=c++17 $(CXXFLAGS),-std=c11 $(CFLAGS)) $(CPPFLAGS) -I$(RUNTIME)
compiler = $(if $(is_cpp),$(CXX),$(CC)) $(flags)
notes = $(patsubst build/bin/%,build/obj/%,$@)
picture = $(filter $(PICTURE_OBJECT),$^)
runtime_sources = $(if $(OPENCL),$(RUNTIME)/*.c,$(addprefix $(RUNTIME)/,checked.c host.c report.c)) \
	$(if $(picture),$(RUNTIME)/picture/picture.c)

# A C++ compiler would read C files as C++, so a C++ program's are compiled first, and apart.
c_apart = $(if $(is_cpp),$(filter %.c,$^))
together = $(filter-out $(c_apart),$(sources))
object_of = $(notes).$(subst /,-,$1).o
c_first = cc -std=c11 $(CFLAGS) $(CPPFLAGS) -I$(RUNTIME) -c $(c_apart) $(runtime_sources) &&
c_objects = $(notdir $(patsubst %.c,%.o,$(c_apart) $(wildcard $(runtime_sources))))

# $(call build,FLAGS,WHAT TO LINK,THE SAME AS SOURCES,A COMMAND BEFORE THAT). The .line file is the
# command that the book shows for building this alone.
define build
$(shell mkdir -p $(@D) $(dir $(notes)))
$(file >$(notes).line,$(strip $4 $(if $(is_cpp),c++,cc) $(flags) $1 $(LDFLAGS) -o $(@F) \
	$(together) $3 $(LDLIBS) -lm))
$(call list_inputs,$(compiler),$(sources))
$(foreach c,$(c_apart),$(CC) -std=c11 $(CFLAGS) $(CPPFLAGS) -I$(RUNTIME) $(WARNINGS) -fPIC -c \
	-o $(call object_of,$c) $c &&) :
$(compiler) $(WARNINGS) $1 $(LDFLAGS) -o $@.part $(together) \
	$(foreach c,$(c_apart),$(call object_of,$c)) $2 $(LDLIBS) -lm -Wl,-t >>$(made).inputs
mv $@.part $@
endef

build_program = $(call build,,$(LINES_OBJECT) $(picture) build/obj/runtime.a $(OPENCL), \
	$(if $(is_cpp),$(c_objects),$(runtime_sources)) $(OPENCL),$(if $(is_cpp),$(c_first)))
build_library = $(call build,-shared -fPIC,,)

BIN_FOLDER := build/bin
PROGRAM_NEEDS := $(LINES_OBJECT) build/obj/runtime.a
include $(KIT)/make/lessons.mk
