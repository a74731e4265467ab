#!/bin/bash
# Times clbook beside mdBook on this book's Markdown, in a copy, with results and formulas cached.
# Cases: publish, edit, scale. Needs mdbook and hyperfine on the PATH, and a finished `make`.
set -euo pipefail

wanted=${1:-}
case $wanted in '' | publish | edit | scale) ;; *) exit 0 ;; esac
if ! command -v mdbook >/dev/null || ! command -v hyperfine >/dev/null; then
    echo "generator: left out, as it needs mdbook and hyperfine" >&2
    exit 0
fi

unset MAKEFLAGS MAKELEVEL ONLY FORCE
make book publish >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/ours" "$work/ours/build"
cp -a Makefile README*.md CHANGELOG.md chapters docs kernels src tangle "$work/ours"
cp -a build/{bin,clbook,exercises,formulas.json,modules,obj,probe,results,rules,simulator,tool,toolchain} "$work/ours/build"
[ ! -d downloads ] || ln -s "$PWD/downloads" "$work/ours"

# One mdBook for each language.
for lang in en zh; do
    mkdir -p "$work/$lang/src"
    printf '[book]\ntitle = "%s"\n' "$lang" >"$work/$lang/book.toml"
    for folder in chapters/[0-9]*/; do
        name=$(basename "$folder")
        mkdir "$work/$lang/src/$name"
        find "$folder" \( -name "$lang.md" -o -name '*.svg' \) -exec cp {} "$work/$lang/src/$name" \;
        echo "- [$name]($name/$lang.md)" >>"$work/$lang/src/SUMMARY.md"
    done
done
cd "$work/ours"
pages=$(find chapters -name en.md -o -name zh.md | wc -l)

# median_ms PREPARE COMMAND
median_ms() {
    hyperfine --style none --warmup 2 --runs 11 --prepare "$1" --export-csv "$work/times.csv" "$2" >&2
    awk -F, 'NR == 2 { printf "%.0f", $(NF - 4) * 1000 }' "$work/times.csv"
}

# row CASE SIZE PEER OURS THEIRS
row() {
    awk -v OFS='\t' -v c="$1" -v s="$2" -v p="$3" -v a="$4" -v b="$5" \
        'BEGIN { print c, s, p, a, b, "ms", sprintf("%.2f", b / a) }'
}

publish_ms() { median_ms 'rm -rf book' 'make publish'; }
mdbook_ms() { median_ms 'rm -rf ../en/book ../zh/book' 'mdbook build ../en && mdbook build ../zh'; }

if [ "${wanted:-publish}" = publish ]; then
    row publish "$pages pages" mdBook "$(publish_ms)" "$(mdbook_ms)"
fi

if [ "${wanted:-edit}" = edit ]; then
    make >&2
    first=$(find chapters -name en.md | sort | head -n 1)
    row edit "$pages pages" mdBook "$(median_ms "printf '\nMore prose.\n' >>$first" make)" "$(mdbook_ms)"
fi

# Ten times the chapters, each with its recordings, beside ten times the first time.
if [ "${wanted:-scale}" = scale ]; then
    once=$(publish_ms)
    for folder in chapters/[0-9]*/; do
        for copy in 1 2 3 4 5 6 7 8 9; do cp -r "$folder" "${folder%/}-$copy"; done
    done
    python3 - chapters/recorded/*.json <<'END'
import json, sys
for path in sys.argv[1:]:
    with open(path) as file:
        recording = json.load(file)
    # Without its hash a copy's recording counts as older, since its paths differ.
    recording["lessons"].update({f"{slug}-{copy}": {**lesson, "code": ""}
                                 for slug, lesson in recording["lessons"].items()
                                 for copy in range(1, 10)})
    with open(path, "w") as file:
        json.dump(recording, file, indent=1)
END
    row scale "$((pages * 10)) pages" '10 × clbook' "$(publish_ms)" "$((once * 10))"
    rm -rf book
    env time -f 'generator: peak memory at that size: %M KiB' build/clbook --kit=tangle publish >/dev/null
fi
