#!/usr/bin/env bats
# No result is stale, no error is hidden, and nothing of the author's is lost.
# shellcheck disable=SC2016 # backquotes are Markdown
load helpers

quirk() {
    cc -shared -fPIC -o quirks.so "$ROOT/tests/fixtures/quirks.c"
    export OPENCL_LAYERS=$PWD/quirks.so QUIRK=$1
}

exercise() { sed "${1:-}" "$ROOT/tests/fixtures/shift/en.md" | chapter 200-t; }

@test "sources that an archive dates in the past are compiled again" {
    lesson <<<'puts("two");'
    make_passes tangle
    find chapters src -exec touch -d 2001-01-01 {} +
    tar cf old.tar chapters src kernels
    lesson <<<'puts("one");'
    make_passes
    tar xf old.tar
    make_passes record AS=x
    make_passes publish
    holds "$(html t en book)" '<samp>two'
}

@test "an upgraded static library or system header is used, whatever its date" {
    mkdir vendor
    install() {
        echo "#define WORD \"header $1\"" >vendor/word.h
        echo "const char *word(void) { return \"library $2\"; }" | cc -xc -c -o word.o -
        ar rcs vendor/libword.a word.o
        touch -d 2001-01-01 vendor/*
    }
    lesson <<<$'#include <word.h>\nconst char *word(void); printf("%s, %s", WORD, word());'
    printf 'CPPFLAGS += -isystem vendor\nLDFLAGS += -Lvendor\nLDLIBS += -lword\n' >chapters/200-t/lesson.mk
    for versions in '1 1' '2 1' '2 2'; do
        install "${versions% *}" "${versions#* }"
        make_passes
        holds "$(text)" "header ${versions% *}, library ${versions#* }"
    done
}

@test "data named by a string, a kernel's header and a linked folder each rerun, and date the recording" {
    mkdir data lib "$BATS_TEST_TMPDIR/elsewhere"
    lesson <<<'fputs(host_read_file("data/in.txt", NULL), stdout); Lesson cl = lesson_open(); lesson_build(&cl, "kernels/t/k.cl", "-I lib");'
    printf '```{.opencl file=k.cl}\n#include "more.h"\nkernel void k(void) {}\n```\n' | prose
    ln -s "$BATS_TEST_TMPDIR/elsewhere" chapters/200-t/linked
    touch data/in.txt lib/more.h chapters/200-t/linked/table
    for file in data/in.txt lib/more.h chapters/200-t/linked/table; do
        make_passes record AS=x
        echo 'typedef int changed;' >"$file"
        make_passes publish
        says 't: outdated recording'
        make_passes
        [ "$(lessons_run)" = t ]
    done
}

@test "a skipped run is tried again" {
    lesson <<<'if (!getenv("INSTALLED")) lesson_skip("no library"); puts("ran");'
    make_passes
    says 'r skipped: no library'
    INSTALLED=1 make_passes
    holds "$(html)" '<samp>ran'
}

# Each attempt at a run starts by emptying its scratch folder.
is_tried_again() {
    make_passes ONLY=t
    says 'skipped: no'
    touch build/scratch/t/r/mark
    make_passes ONLY=t
    [ ! -e build/scratch/t/r/mark ]
}

@test "a skip that only the device explains is kept until the device changes" {
    lesson <<<'Lesson cl = lesson_open(); if (!lesson_has_extension(cl.device, "cl_nv_device_attribute_query")) lesson_skip_device("no query"); puts("ran");'
    make_passes ONLY=t
    says 'r skipped: no query'
    touch build/scratch/t/r/mark
    make_passes ONLY=t
    says '1 skipped'
    [ -e build/scratch/t/r/mark ]
    quirk ampere
    make_passes ONLY=t
    holds "$(html)" '<samp>ran'
}

@test "a skip by the runtime's own check is kept" {
    lesson <<<'harness_require_local(harness_open(NULL, NULL), SIZE_MAX / 2);'
    sed -i.bak 's/lesson\.h/harness.h/' chapters/200-t/en.md
    make_passes ONLY=t
    says 'KiB of local memory'
    touch build/scratch/t/r/mark
    make_passes ONLY=t
    says '1 skipped'
    [ -e build/scratch/t/r/mark ]
}

@test "any other skip is tried again, and so is one whose env= may choose a driver" {
    lesson <<<'lesson_skip("no library");'
    is_tried_again
    lesson <<<'puts("no weights"); return 77;'
    is_tried_again
    lesson 'env="A=1"' <<<'lesson_skip_device("no driver");'
    is_tried_again
}

@test "another device's recording is replaced only when asked" {
    make_passes record AS=gpu
    cp chapters/recorded/gpu.json before.json
    POCL_DEVICES=basic make_fails record AS=gpu
    says 'from pthread' && says 'this device is basic' && says REPLACE=1
    cmp before.json chapters/recorded/gpu.json
    POCL_DEVICES=basic make_passes record AS=gpu REPLACE=1
    lacks "$(cat chapters/recorded/gpu.json)" pthread
    make_fails record AS=other DEVICE=simulator
    says 'times nothing'
}

@test "a folder or a tangled file that cannot be read is an error, and nothing is lost" {
    lesson <<<'return 0;'
    make_passes record AS=x
    cp chapters/recorded/x.json before.json
    echo '// mine' >>src/t/main.c
    # Root reads anything, unless it gives that up.
    local as_anyone=()
    [ "$(id -u)" != 0 ] || as_anyone=(setpriv "--bounding-set=-dac_override,-dac_read_search")
    for path in chapters/200-t src/t/main.c; do
        chmod 000 "$path"
        run "${as_anyone[@]}" make record AS=x
        chmod 755 "$path"
        [ "$status" -ne 0 ]
        says "$path" && says 'Permission denied'
    done
    cmp before.json chapters/recorded/x.json
    holds "$(cat src/t/main.c)" '// mine'
}

@test "publishing removes only what it wrote, and without its tools still gives a book to read" {
    lesson <<<'return 0;'
    make_passes publish
    says 'make setup publish'
    lacks "$(html t en book)" playable
    touch book/assets/logo.png book/en/mine.html
    rm -r chapters/200-t
    make_passes publish
    [ -e book/assets/logo.png ]
    [ -e book/en/mine.html ]
    [ ! -e book/en/t.html ]
}

@test "any book's exercises run in its published page, and publishing repeats exactly" {
    unset WASM_CC
    exercise
    make_passes publish
    holds "$(cat book/play/lessons/t.js)" 'shift.check":"AGFzbQ'
    holds "$(html t en book)" 'listing playable'
    cp -r book first
    make_passes publish
    lacks "$output" Compiling
    diff -r book first
    [ ! -e book/sources.tar.gz ]
}

@test "make names the line of a broken checker, a wrong or costly solution, and a starter that passes or does not compile" {
    exercise
    make_passes
    says 'Checking exercises'
    make_passes
    lacks "$output" 'Checking exercises'
    while IFS='|' read -r -u 4 change words; do
        exercise "$change"
        make_fails
        [[ $output =~ chapters/200-t/en.md:[0-9]+:\ in\ the\ exercise\ \"shift\",\ $words ]] || { echo "$output" && false; }
    done 4<<'END'
s/cl_uint n = 7;/not C/|the checker does not compile
s/seen\[i - 1\]/seen[i]/|the solution fails: Wrong answer
s/loads=7/loads=6/|the solution fails: .*budget is 6
s,// Your answer.,uint i = get_global_id(0); if (i < n) out[i] = i ? in[i - 1] : 0;,|the starter does not fail
s,// Your answer.,nonsense,|the starter does not compile
END
}

@test "make clean waits for a build" {
    lesson <<<'fclose(fopen("started", "w")); while (!fopen("go", "r")) continue;'
    make >made.log 2>&1 3>&- &
    local build=$!
    until [ -e started ]; do sleep 0.1; done
    make clean >clean.log 2>&1 3>&- &
    local cleaning=$!
    until grep -qi waiting clean.log; do sleep 0.1; done
    touch go
    wait "$build"
    wait "$cleaning"
    [ ! -e book/live ]
}

@test "a child in a session of its own ends with the run" {
    lesson <<<'return system("setsid sleep 61.25 >/dev/null 2>&1 &");'
    make_passes
    run pgrep -f 'sleep 61.25'
    [ "$status" -eq 1 ]
}

@test "output shows what a terminal would, and holds no character that XML forbids" {
    lesson <<<'printf("0%%\r50%%\r100%%\r\nend\xef\xbf\xbf\n");'
    make_passes
    holds "$(html)" $'<samp>100%\nend'
    lacks "$(html)" $'\xef\xbf\xbf'
}

@test "a chart has one unit" {
    lesson <<<'report_value("a", 0.231, "ms"); report_value("b", 0.094, "ms");'
    printf '```{.chart #c}\nTwo.\nr.a | A\nr.b | B\n```\n' | prose
    make_passes
    holds "$(text)" 'A0.231 msB0.094'
}

@test "a time is refused for a kernel that no check has followed" {
    lesson <<'END'
Lesson cl = lesson_open();
cl_program program = lesson_build(&cl, "kernels/t/k.cl", NULL);
lesson_run(&cl, lesson_kernel(program, "a"), 1, (size_t[]){1}, NULL);
check_that(true, "a");
cl_kernel b = lesson_kernel(program, "b");
Timing timing = {0};
while (timing_wants_more(&timing)) timing_add(&timing, lesson_run(&cl, b, 1, (size_t[]){1}, NULL));
report_timing("t", &timing, 0, NULL, "1");
END
    printf '```{.opencl file=k.cl}\nkernel void a(void) {}\nkernel void b(void) {}\n```\n' | prose
    make_fails
    says 'check the answer of b before'
}

@test "event times in Apple's ticks are scaled to the wall clock" {
    lesson <<<'Lesson cl = lesson_open(); printf("%.0f ns", lesson_tick_ns(cl.queue) / 10);'
    make_passes
    holds "$(html)" '<samp>0 ns'
    quirk ticks
    make_passes FORCE=1 ONLY=t
    [[ $(html) =~ \<samp\>[3-9]\ ns ]]
}

@test "a device that cannot build OpenCL C 1.2 is passed over, with the reason" {
    quirk old
    make_fails
    says 'OpenCL C 1.2'
}

@test "only NVIDIA's own platform is given PTX" {
    quirk ampere
    lesson <<<'Lesson cl = lesson_open(); printf("%d, PTX %d", lesson_has_extension(cl.device, "cl_nv_device_attribute_query"), lesson_ptx_version(cl.device));'
    make_passes ONLY=t
    holds "$(html)" '<samp>1, PTX 0'
}

@test "a run on the simulator reports its costs, and no time" {
    sed -i 's/{.run #check/& under=simulator/' chapters/100-hello/*.md
    printf '\nSectors: {{check.sectors}}.\n' >>chapters/100-hello/en.md
    lesson <<<'report_value("wait", 12, "ms"); report_value("rate", 12, "GB/s"); timing_print("took 12 ms\n");'
    prose <<<'It took {{r.wait}} at {{r.rate}}.'
    make_passes DEVICE=simulator
    holds "$(text hello)" 'Sectors: 387.'
    lacks "$(text | tail -n +12)" '12 ms'
    holds "$(text)" 'It took not measured at not measured'
}

@test "a noisy comparison is inconclusive, and never a tie" {
    lesson <<'END'
check_that(true, "a");
Timing a = {{1, 1, 2, 5, 5}, 5}, b = {{1, 1, 4, 5, 5}, 5};
report_timing("a", &a, 0, NULL, "1");
report_timing("b", &b, 0, NULL, "1");
END
    printf 'It is {{r.a vs r.b}}.\n\n> [!IF r.a same r.b]\n> A tie.\n' | prose
    make_passes
    holds "$(text)" 'It is too noisy to rank (inconclusive)'
    lacks "$(text)" 'A tie'
}

@test "a condition may name the rate of a point in a series" {
    lesson <<'END'
check_that(true, "a");
Timing a = {{1, 1, 1, 1, 1}, 5};
report_timing("copy@4", &a, 8e6, "GB/s", "1");
END
    printf '> [!IF r.copy@4.rate > 7 and r.copy@4.rate < 9]\n> Eight, says me@example.org.\n' | prose
    make_passes
    holds "$(text)" 'Eight, says me@example.org.'
}

@test "a book's own list translates the reason for a skip" {
    lesson <<<'lesson_skip("no pipes here");'
    printf '\xef\xbb\xbfno pipes* | 没有管道\r\n' >chapters/reasons.zh.txt
    cp chapters/200-t/{en,zh}.md
    make_passes
    holds "$(text t zh)" '没有管道'
    holds "$(text)" 'no pipes here'
}
