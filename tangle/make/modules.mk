# Compiles what the published page runs to WebAssembly. clbook runs this as it does programs.mk, and
# removes whatever is out of date first.
#
# The engine holds the simulator, the runtime, the judge and the C library. A lesson's program holds
# only its own code, and shares the engine's memory, of which the first 16 MiB are the program's.

WASM_CC ?= clang
WASI_SYSROOT ?= $(firstword $(wildcard /usr/wasm32-wasi /opt/homebrew/share/wasi-sysroot) /usr)
BIN_FOLDER := build/modules/lessons
ENGINE := build/modules/engine
PROGRAM_BYTES := 16777216

# Only the headers of OpenCL and stb are wanted from the system, so they are looked for last.
compile = $(WASM_CC) --target=wasm32-wasi --sysroot=$(WASI_SYSROOT) -std=c11 -w \
	-ffp-contract=off -I$(KIT)/runtime -idirafter $(ENGINE)/include
link = -Wl,--no-entry,--strip-all -nostartfiles

$(ENGINE)/include:
	mkdir -p $@.part
	for root in /usr /usr/local /opt/homebrew /opt/homebrew/opt/opencl-headers; do \
		for name in CL stb; do \
			[ ! -d $$root/include/$$name ] || ln -sfn $$root/include/$$name $@.part/; done; done
	mv $@.part $@

# Whether the tools are there.
$(ENGINE)/probe: | $(ENGINE)/include
	printf '#include <stdio.h>\n#include <CL/cl.h>\nint main(void) { return puts(""); }\n' | \
		$(compile) -xc -o $@ -

ENGINE_SOURCES := $(filter-out %/icd.c,$(sort $(wildcard $(addprefix $(KIT)/, \
	sim/*.c sim/*/*.c runtime/*.c runtime/picture/*.c judge/*.c base/fill.c engine/*.c))))

$(ENGINE)/%.o: $(KIT)/%.c | $(ENGINE)/include
	mkdir -p $(@D)
	$(compile) $(if $(findstring /sim/machine/,$<),-O2,-Os) -I$(KIT) -c -o $@.part $<
	mv $@.part $@

$(ENGINE)/engine.wasm: $(ENGINE_SOURCES:$(KIT)/%.c=$(ENGINE)/%.o) $(KIT)/engine/libc.txt
	$(compile) $(link) -Wl,--export-all,--export-table,--growable-table,--Map=$(ENGINE)/map \
		-Wl,--global-base=$(PROGRAM_BYTES),-z,stack-size=4194304,--max-memory=1073741824 \
		$(addprefix -u ,$(file <$(KIT)/engine/libc.txt)) -o $@.part $(filter %.o,$^)
	awk '{ print $$NF }' $(ENGINE)/map >$(ENGINE)/names
	mv $@.part $@

# With bulk memory, a static array of zeros takes no room in the module.
PROGRAM_NEEDS := $(ENGINE)/engine.wasm
define build_program
mkdir -p $(@D)
$(compile) -Os -mbulk-memory -isystem $(KIT)/engine/include $(filter -D% -U% -I%,$(CPPFLAGS) $(CFLAGS)) \
	$(link) -nostdlib -Wl,--import-memory,--initial-memory=$(PROGRAM_BYTES),--export-table \
	-Wl,--stack-first,-z,stack-size=8388608,--allow-undefined-file=$(ENGINE)/names \
	-Wl,--export-if-defined=main,--export-if-defined=__main_argc_argv,--export=__wasm_call_ctors \
	-o $@.part $(filter %.c %.cpp,$^)
mv $@.part $@
endef
build_library = false

$(shell mkdir -p build/obj)
include $(KIT)/make/lessons.mk
