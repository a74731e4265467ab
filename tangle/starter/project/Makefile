CFLAGS ?= -O2
CXXFLAGS ?= -O2
OPENCL ?= $(if $(filter Darwin,$(shell uname)),-framework OpenCL,-lOpenCL)
.DELETE_ON_ERROR:

BIN := build/bin/{{slug}}
EMBEDDED :={{embedded}}
HEADERS := $(wildcard runtime/*.h src/*/*.h src/*/*.hpp)
RUNTIME := $(patsubst %.c,build/obj/%.o,$(wildcard runtime/*.c runtime/*/*.c) build/embedded.c)

all:{{goals}}
clean:
	rm -rf build
.PHONY: all clean
{{targets}}
# Link a program of your own with this, too.
build/liblesson.a: $(RUNTIME)
	$(AR) rcs $@ $^

build/obj/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) -fPIC -DHOST_EMBEDDED -Iruntime -c -o $@ $<

build/embedded.c: embed.c $(EMBEDDED) Makefile
	@mkdir -p $(@D)
	$(CC) -o build/embed embed.c
	build/embed $@ $(EMBEDDED)
