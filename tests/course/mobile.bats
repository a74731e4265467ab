#!/usr/bin/env bats
# The mobile chapter's search and cache. Run from the root, after `make`.

bats_require_minimum_version 1.5.0

setup() {
    blur=build/bin/mobile/blur
    export CLBOOK_SCRATCH=$BATS_TEST_TMPDIR
}

@test "blur has no link-time dependency on OpenCL" {
    run -0 readelf --dynamic "$blur"
    [[ $output == *NEEDED* && $output != *OpenCL* ]]
}

@test "the fallback does not pass for the OpenCL path" {
    run -1 env OCL_ICD_VENDORS=/nonexistent OCL_ICD_FILENAMES=/nonexistent "$blur" check opencl
    [ "${lines[-1]}" = "expected the other path" ]
}

@test "a cache that was cut short is rebuilt, then used" {
    run -0 "$blur" start
    [[ $output == *"from source" ]]
    truncate --size=-1 "$CLBOOK_SCRATCH/blur.cache"
    run -0 "$blur" start
    [[ $output == *"from source" ]]
    run -0 "$blur" start
    [[ $output == *"from the cache" ]]
}

@test "a library that must be switched on, and hands out its functions, is used" {
    local lib=$BATS_TEST_TMPDIR/libOpenCL
    echo 'int nothing;' | cc -shared -xc - -o "$lib.so.1"
    cp "$lib.so.1" "$lib.so"
    cc -shared -fPIC -xc - -o "$lib-pixel.so" -DREAL="\"$(cc -print-file-name=libOpenCL.so.1)\"" <<'EOF'
#include <dlfcn.h>
static void *real;
void enableOpenCL(void) { real = dlopen(REAL, RTLD_NOW); }
void *loadOpenCLPointer(const char *name) { return real ? dlsym(real, name) : 0; }
EOF
    run -0 env LD_LIBRARY_PATH="$BATS_TEST_TMPDIR" "$blur" check opencl
    [[ $output == *libOpenCL-pixel.so* ]]
}
