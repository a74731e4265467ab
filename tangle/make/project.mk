# Builds nothing: for each goal, it prints what lesson.mk has made of that program. clbook runs this
# as it does programs.mk, and writes a project's Makefile and CMakeLists.txt from the lines.

CPPFLAGS :=
CFLAGS :=
CXXFLAGS :=
LDFLAGS :=
LDLIBS :=
OPENCL := yes
BIN_FOLDER := build/described

flags = $(CPPFLAGS) $(if $(filter %.cpp,$^),$(CXXFLAGS),$(CFLAGS))
describe = $(info target|$(@F)|$(filter %.c %.cpp,$^)|$(flags)|$(LDFLAGS) $(LDLIBS)|$1)@:
build_program = $(call describe,$(OPENCL))
build_library = $(call describe,)

$(shell mkdir -p build/obj)
include $(KIT)/make/lessons.mk
