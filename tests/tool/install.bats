#!/usr/bin/env bats
# make install, uninstall and dist, and the manual page.
load helpers

setup_file() {
    make -C "$ROOT" dist >/dev/null
    RELEASE=$("$CLBOOK_UNDER_TEST" --version | tr ' ' -)
    export RELEASE TARBALL=$ROOT/build/$RELEASE.tar.gz
}

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# install_and_delete SOURCE [VARIABLE...]. Without optimisation, only to save time.
install_and_delete() {
    make_passes -j2 -C "$1" install CFLAGS=-O0 "${@:2}"
    rm -rf "$1"
}

builds_a_book() {
    make_passes -C "$1"
    says 'Runs: 1 passed'
    holds "$(text hello zh "$1/book/live")" '1031 squares are correct'
}

@test "installed from the tarball, clbook builds a book whose path has spaces and Chinese" {
    tar -xzf "$TARBALL"
    install_and_delete "$RELEASE" PREFIX="$PWD/我的 tools, (it's)"
    "$PWD/我的 tools, (it's)/bin/clbook" init '我的 书 (初稿)'
    builds_a_book '我的 书 (初稿)'
}

@test "installed from a git URL, clbook builds a book, even one that another copy started" {
    tar -xzf "$TARBALL"
    git -C "$RELEASE" init -q
    git -C "$RELEASE" add Makefile .gitignore .gitattributes docs tangle
    git -C "$RELEASE" -c user.name=test -c user.email=test@example.org commit -qm Import
    git clone -q "file://$PWD/$RELEASE" 'a clone'
    rm -rf "$RELEASE"
    install_and_delete 'a clone' PREFIX="$PWD/first"
    first/bin/clbook init book
    mv first second
    PATH=$PWD/second/bin:$PATH builds_a_book book
}

@test "install stages its files under DESTDIR, and uninstall removes only those" {
    mkdir -p 'a stage/usr/bin'
    touch 'a stage/usr/bin/other'
    make_passes -C "$ROOT" install DESTDIR="$PWD/a stage" PREFIX=/usr
    [ "$(cd 'a stage' && find . -type f ! -path '*/doc/*' | sort | xargs)" = \
        './usr/bin/clbook ./usr/bin/other ./usr/share/man/man1/clbook.1' ]
    cmp "$ROOT/docs/lessons.md" 'a stage/usr/share/doc/clbook/lessons.md'
    [ "$('a stage/usr/bin/clbook' --version | tr ' ' -)" = "$RELEASE" ]
    make_passes -C "$ROOT" uninstall DESTDIR="$PWD/a stage" PREFIX=/usr
    [ "$(find 'a stage' -type f)" = 'a stage/usr/bin/other' ]
}

@test "a new book's README leads to the manual, and its workflow to what publishing writes" {
    "$CLBOOK_UNDER_TEST" init book
    cd book
    make_passes help
    mapfile -t commands < <(grep -o 'make [a-z]*' README.md)
    [ "${#commands[@]}" -gt 0 ]
    for command in "${commands[@]}"; do says "$command "; done
    make_passes manual
    cmp "$ROOT/docs/authoring.md" build/manual/authoring.md
    guard=$(grep 'test -f' .github/workflows/pages.yml)
    run sh -c "$guard"
    [ "$status" -eq 1 ]
    make_passes publish
    sh -c "$guard"
}

@test "a tilde in PREFIX is the home folder" {
    HOME=$PWD make_passes -C "$ROOT" install 'PREFIX=~/.local'
    [ -x .local/bin/clbook ]
}

@test "the tarball holds every tracked file, and nothing that a build or a reader made" {
    tar -tzf "$TARBALL" | sed "s|^$RELEASE/||" | LC_ALL=C sort >packed
    run grep -E '^(build|answers|downloads|node_modules|book/live|\.git)/' packed
    [ "$output" = '' ]
    [ -e "$ROOT/.git" ] || skip 'this is no git checkout'
    git -C "$ROOT" -c core.quotePath=false ls-files | LC_ALL=C sort >tracked
    [ "$(LC_ALL=C comm -13 packed tracked)" = '' ]
}

@test "the manual page has an entry for every command and option of --help" {
    "$CLBOOK_UNDER_TEST" --help >help
    sed -nE '/^Commands:/,$s/^  (-h, )?([a-z-]+).*/\2/p' help | sort >offered
    grep -qx init offered
    grep -qx -e --launcher offered
    sed -n '/^.SH COMMANDS/,/^.SH EXIT/{/^.TP/{n;p;};}' "$ROOT/docs/clbook.1" | tr -d '\134' |
        sed -E 's/^\.[A-Z]+ (-h ", " )?([a-z-]+).*/\2/' | sort >described
    run comm -23 offered described
    [ "$output" = '' ] || { echo "docs/clbook.1 lacks: $output" && false; }
}

@test "the command shown for building a C++ lesson alone works with Clang, as on macOS" {
    command -v clang++ >/dev/null || skip 'Clang is not installed'
    cp -a "$TEMPLATE" book && cd book
    chapter 200-t <<<$'# T\n\n```{.cpp file=a.cpp}\n#include "lesson.h"\nint main() { puts(lesson_error_name(-5)); }\n```\n\n```{.run #r}\na\n```'
    make_passes ONLY=t
    sed 's/^cc /clang /; s/&& c++ /\&\& clang++ /; s/-O2/-O0/g' build/obj/t/a.line | sh
    [ "$(./a)" = CL_OUT_OF_RESOURCES ]
}

@test "the Make that macOS ships is refused with the cure" {
    make_fails -C "$TEMPLATE" MAKE_VERSION=3.81
    says 'brew install make'
}
