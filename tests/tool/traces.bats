#!/usr/bin/env bats
# Runs with under=trace, on the kernel in tests/data/traced.md.

load helpers

setup_file() {
    cp -a "$TEMPLATE" "$BATS_FILE_TMPDIR/traced"
    export TEMPLATE=$BATS_FILE_TMPDIR/traced
    cd "$TEMPLATE" || return
    rm -r chapters/100-hello
    chapter 200-t <"$ROOT/tests/data/traced.md"
    make >/dev/null
}

edit() { sed -i "$1" chapters/200-t/en.md; }
launches() { html "$@" | grep -o 'data-launches="[^"]*"' | sed 's/&quot;/"/g'; }

@test "a trace holds each access with its work-item, line, cell and value" {
    output=$(launches)
    says '{"cells":[-1,2,3,5,10,20,30,40],"length":8,"name":"in","space":"global","width":4}'
    says '{"length":4,"name":"tile","space":"local","width":2},{"length":4,"name":"out","space":"global"}'
    says '"global":[8],"kernel":"gather","local":[4]'
    says '"steps":[[[0],7,[[0,6,0,0,0,-1],[0,6,1,1,0,4294967295],[1,6,0,0,1,2],[1,6,1,1,1,2],'
    says '[[0],null,[[0,9,0,1,3,5],[0,9,1,2,0,2.5],[0,9,1,2,1,"NaN"]]],[[1],7,[[0,6,0,0,4,10],'
    output=$(text)
    says '6     tile[x / 2][x % 2] = in[i];'
    says '1in[0–3]tile[0–3] ← 4294967295 2 3 5line 72tile[3]out[0–1] ← 2.5 NaNthe end'
}

@test "a trace is cached, repeats exactly, and follows an edit" {
    before=$(launches)
    make_passes
    [ -z "$(lessons_run)" ]
    make_passes FORCE=1
    [ "$(launches)" = "$before" ]
    edit 's/tile\[1\]\[1\] \* 0.5f/tile[1][0] * 2/; s/if (x < 1)/if (x < 1 \&\& atomic_add(tile[0] + 1, 5))/'
    make_passes
    holds "$(launches)" '[[0],null,[[0,8,0,1,1,2],[0,8,1,1,1,7],[0,9,0,1,2,3],[0,9,1,2,0,6],'
}

@test "all devices share one copy" {
    before=$(launches)
    make_passes record AS=one
    make_passes record AS=two
    make_passes publish
    [ "$(launches t zh book)" = "$before" ]
}

@test "a race fails a traced run" {
    edit '/barrier(/d'
    make_fails
    says "data race"
}

@test "a run too large to watch is refused" {
    edit 's/^main 8/main 260/'
    make_fails
    says "cannot be traced: it has more than 256 cells in in."
}

@test "a program that launches nothing fails" {
    edit '/lesson_run/d'
    make_fails
    says "it left no trace"
}

@test "mistakes in widths= name their line" {
    edit 's/widths="in=4"/widths="tlie=4"/'
    make_fails
    says 'en.md:35:'
    says '"tlie"'
    edit 's/under=trace widths="tlie=4"/widths="in=0"/'
    make_fails
    says 'en.md:35: widths= needs under=trace'
    says 'en.md:35: found "in=0" in widths='
}
