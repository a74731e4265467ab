# What build/rules/SLUG.mk calls. Whoever includes this sets BIN_FOLDER, PROGRAM_NEEDS, and the
# recipes build_program and build_library.

LESSON_VARIABLES := CPPFLAGS CFLAGS CXXFLAGS LDFLAGS LDLIBS OPENCL
$(foreach v,$(LESSON_VARIABLES),$(eval common_$v := $$($v)))

define begin-lesson
SLUG := $1
SRC := src/$1
BIN := $(BIN_FOLDER)/$1
DATA :=
PROGRAMS :=
endef

# $(call program,BINARY,SOURCE)
define program
ifeq ($$(filter $1,$$(PROGRAMS)),)
PROGRAMS += $1
$1: $2 $(PROGRAM_NEEDS)
	$$(build_program)
endif
endef

# $(call end-lesson,CHAPTER FOLDER,USES PICTURES): reads lesson.mk, hands the variables that it set
# to this lesson's targets, and resets them for the next lesson.
define end-lesson
-include $1/lesson.mk
$(BIN)/lib%.so: $(SRC)/%.c $(TOOLCHAIN)
	$$(build_library)
$(PROGRAMS): $(if $2,$(PICTURE_OBJECT))
$$(foreach v,$(LESSON_VARIABLES),$$(eval $(BIN)/%: private $$v := $$$$($$v)))
$$(foreach v,$(LESSON_VARIABLES),$$(eval $$v := $$$$(common_$$v)))
$$(file >build/obj/$(SLUG).data,$$(DATA))
endef

include $(LESSONS:%=build/rules/%.mk)
