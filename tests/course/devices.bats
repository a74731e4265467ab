#!/usr/bin/env bats
# The devices chapter's programs, held against clinfo. Needs `make ONLY=devices` first.

setup() {
    cd "$BATS_TEST_DIRNAME/../.." || return
    clinfo --raw >"$BATS_TEST_TMPDIR/clinfo"
    build/bin/devices/list >"$BATS_TEST_TMPDIR/list"
}

# One line for each device, in the loader's order.
clinfo_says() {
    sed -nE "s|^\[[^]]*/[0-9]+\] +$1 +||p" "$BATS_TEST_TMPDIR/clinfo"
}

list_says() {
    sed -nE "s|^ +$1 +||p" "$BATS_TEST_TMPDIR/list"
}

agree() {
    printf '%s: ours [%s], clinfo [%s]\n' "$@"
    [ -n "$2" ]
    [ "$2" = "$3" ]
}

@test "list names every platform and device that clinfo does" {
    agree platforms "$(sed -nE 's/^platform [0-9]+: //p' "$BATS_TEST_TMPDIR/list")" \
        "$(sed -nE 's/^ +CL_PLATFORM_NAME +//p' "$BATS_TEST_TMPDIR/clinfo")"
    agree devices "$(list_says 'device [0-9]+:')" "$(clinfo_says CL_DEVICE_NAME)"
}

@test "list prints the limits that clinfo does" {
    for limit in MAX_COMPUTE_UNITS MAX_WORK_GROUP_SIZE MAX_WORK_ITEM_SIZES GLOBAL_MEM_SIZE \
        MAX_MEM_ALLOC_SIZE LOCAL_MEM_SIZE MAX_CONSTANT_BUFFER_SIZE; do
        agree "$limit" "$(list_says "CL_DEVICE_$limit")" "$(clinfo_says "CL_DEVICE_$limit")"
    done
}

@test "list prints the type, version and features that clinfo does" {
    agree type "$(list_says CL_DEVICE_TYPE)" \
        "$(clinfo_says CL_DEVICE_TYPE | sed -E 's/.*_GPU.*/GPU/; s/.*_CPU.*/CPU/; s/^CL_.*/other/')"
    agree version "$(list_says CL_DEVICE_VERSION)" "$(clinfo_says CL_DEVICE_VERSION | cut -c1-10)"
    for flag in CL_DEVICE_HOST_UNIFIED_MEMORY CL_DEVICE_IMAGE_SUPPORT; do
        agree "$flag" "$(list_says "$flag")" \
            "$(clinfo_says "$flag" | sed 's/CL_TRUE/1/; s/CL_FALSE/0/')"
    done
    agree fp64 "$(list_says cl_khr_fp64)" \
        "$(clinfo_says CL_DEVICE_EXTENSIONS | awk '{ print /(^| )cl_khr_fp64( |$)/ ? "yes" : "no" }')"
}

@test "choose takes a discrete GPU, then any GPU, then the first device" {
    wanted=$(paste <(clinfo_says CL_DEVICE_TYPE) <(clinfo_says CL_DEVICE_HOST_UNIFIED_MEMORY) \
        <(clinfo_says CL_DEVICE_NAME) |
        awk -F '\t' '{ rank = $1 !~ /GPU/ ? 1 : $2 == "CL_TRUE" ? 2 : 3 }
                     rank > best { best = rank; name = $3 }
                     END { print name }')
    agree choice "$(build/bin/devices/choose | sed -n 's/^our choice: //p')" "$wanted"
}
