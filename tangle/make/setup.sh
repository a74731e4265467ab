#!/bin/sh
# Installs what some goals lack: setup.sh [--report] [PACKAGE LIST...] -- [GOAL...]
# With --report, it only says what each goal lacks.
#
# A package list has a line for each package: the goals that need it (patterns, joined by commas),
# its names for apt, dnf and brew ("-" for none), and optionally a command that makes it needless.
# A line that starts with "+" declares a goal that only sets something up.
# A chapter may have a list called "packages", and a "setup.sh" beside any list gets the goals.
set -eu

only_report=false
[ "$1" != --report ] || { only_report=true && shift; }
own=$(dirname "$0")/packages
lists=$own
while [ "$1" != -- ]; do
    lists="$lists $1"
    shift
done
shift
[ $# -gt 0 ] || set -- book
goals=$*

is_wanted() (
    set -f
    for pattern in $(echo "${1#+}" | tr , ' '); do
        for goal in $goals; do
            # shellcheck disable=SC2254 # it is a pattern
            case $goal in $pattern) return 0 ;; esac
        done
    done
    return 1
)

# Prints the wanted packages' names for apt, dnf or brew.
wanted_packages() {
    for list in $lists chapters/*/packages; do
        [ ! -f "$list" ] || grep -v '^#' "$list" || :
    done | while read -r patterns apt dnf brew command; do
        is_wanted "$patterns" || continue
        [ -z "$command" ] || ! command -v "$command" >/dev/null || continue
        case $1 in apt) echo "$apt" ;; dnf) echo "$dnf" ;; brew) echo "$brew" ;; esac
    done | grep -vx -e - | sort -u | tr '\n' ' '
}

find_missing() {
    missing=
    for package in $(wanted_packages apt); do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
}

install_with_apt() {
    find_missing
    [ -n "$missing" ] || return 0
    sudo=
    [ "$(id -u)" = 0 ] || sudo='sudo '
    echo "${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends$missing"
    $sudo apt-get update -q
    # shellcheck disable=SC2086 # a list of names
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $missing
}

print_lines() {
    echo "    sudo dnf install $(wanted_packages dnf)"
    echo "    brew install $(wanted_packages brew)"
    echo "If dnf has no cmark-gfm-devel, build cmark-gfm from its source, and add the folder of its"
    echo "libcmark-gfm.pc to PKG_CONFIG_PATH."
}

report() {
    if ! command -v apt-get >/dev/null; then
        echo "Packages: not checked, as there is no apt. These install all that the book needs:"
        print_lines
        return
    fi
    echo "Packages:"
    for wanted; do
        goals=$wanted
        find_missing
        printf '    make %-6s %s\n' "$wanted" "lacks${missing:- nothing}"
        [ -z "$missing" ] || echo "        make setup $wanted, or: sudo apt-get install$missing"
    done
}

if $only_report; then
    report "$@"
    exit
elif command -v apt-get >/dev/null; then
    install_with_apt
else
    echo "There is no apt here, so no package was installed. Use one of these:"
    print_lines
fi

for list in $lists; do
    script=$(dirname "$list")/setup.sh
    [ "$list" = "$own" ] || [ ! -f "$script" ] || sh "$script" "$@"
done
for script in chapters/*/setup.sh; do
    [ ! -f "$script" ] || sh "$script" "$@"
done
