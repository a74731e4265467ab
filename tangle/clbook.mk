# Builds clbook: build/clbook, and build/sanitized/clbook for the tests.
#
# Outputs are made under a name of this shell's own and then renamed, so that neither a killed make
# nor two at once leave half of one.

LIBRARIES := gio-2.0 jansson libcmark-gfm libmicrohttpd libxxhash
TOOL_CFLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Itangle -Wall -Wextra -Wshadow \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
TOOL_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lcmark-gfm-extensions -lm -pthread
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

TOOL_SOURCES := $(filter-out tangle/runtime/% tangle/sim/% tangle/engine/%, \
	$(wildcard tangle/*.c tangle/*/*.c)) tangle/sim/arena.c
KIT_FOLDERS := engine judge make runtime sim starter theme
KIT_FILES := $(sort $(shell find $(KIT_FOLDERS:%=tangle/%) -type f ! -name '.*' ! -name '*~') \
	tangle/base/fill.c tangle/base/fill.h)

MANUAL := $(wildcard docs/*.md docs/*.png)

# $(call atomically,COMMAND): COMMAND writes $$out.
atomically = mkdir -p $(@D) && out=$@.$$$$ && $1 && mv $$out $@

build/tool/libraries:
	@pkg-config --exists $(LIBRARIES) 2>/dev/null || { echo "clbook needs pkg-config and" \
		"$(LIBRARIES). Install them with: make setup book" >&2; exit 1; }
	@echo "Building clbook"
	@mkdir -p $(@D) && touch $@

# The simulator is a library that the loader opens, and clbook carries it in the kit. macOS has no
# loader, so there the library stands in for the OpenCL framework.
SIM_SOURCES := $(wildcard tangle/sim/*.c tangle/sim/*/*.c)
SIM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -ffp-contract=off -fPIC -fvisibility=hidden -DSIM_ICD \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags OpenCL-Headers 2>/dev/null))
ifeq ($(shell uname -s),Darwin)
SIM_LDFLAGS := -compatibility_version 1.0.0 -current_version 1.0.0
SIM_CFLAGS += -isystem $(shell brew --prefix opencl-headers 2>/dev/null)/include
else
SIM_LDFLAGS := -Wl,-Bsymbolic
endif

build/tool/kit.c: $(KIT_FILES) $(MANUAL) $(sort $(dir $(KIT_FILES))) build/tool/simulator.so
	@$(call atomically,{ echo '<gresources><gresource prefix="/clbook">'; \
		printf '<file>%s</file>\n' $(KIT_FILES:tangle/%=%) $(MANUAL) simulator.so; \
		echo '</gresource></gresources>'; } >$$out.xml && \
		glib-compile-resources --generate-source --c-name=kit --sourcedir=tangle \
		--sourcedir=build/tool --sourcedir=. \
		--target=$$out $$out.xml && rm $$out.xml)

# $(call tool,PROGRAM,OBJECT FOLDER,FLAGS)
define tool
$1: $(TOOL_SOURCES:tangle/%.c=$2/%.o) $2/kit.o
	@$$(call atomically,$$(CC) $3 $$(LDFLAGS) -o $$$$out $$^ $$(TOOL_LIBS))
$2/%.o: tangle/%.c | build/tool/libraries
	@$$(call atomically,$$(CC) $$(TOOL_CFLAGS) $3 -MMD -MP -MT $$@ -MF $$$$out.deps -c -o $$$$out $$< \
		&& mv $$$$out.deps $$(@:.o=.d))
$2/simulator.so: $(SIM_SOURCES:tangle/%.c=$2/%.o)
	@$$(call atomically,$$(CC) $3 -shared $$(SIM_LDFLAGS) $$(LDFLAGS) -o $$$$out $$^ -lm -pthread)
$2/sim/%.o: TOOL_CFLAGS = $$(SIM_CFLAGS)
$2/kit.o: build/tool/kit.c
	@$$(call atomically,$$(CC) $$(TOOL_CFLAGS) -c -o $$$$out $$<)
-include $(wildcard $2/*.d $2/*/*.d $2/*/*/*.d)
endef

$(eval $(call tool,build/clbook,build/tool,-O2 $$(CPPFLAGS) $$(CFLAGS)))
$(eval $(call tool,build/sanitized/clbook,build/sanitized,$$(SANITIZE)))
