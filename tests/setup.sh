#!/bin/sh
# Fetches the test tools that no system package holds. `make setup` passes the other goals.
set -eu

install_runtime() {
    prefix=downloads/runtimes/$1
    [ ! -d "$prefix/etc/OpenCL/vendors" ] || return 0
    if conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "$conda create -p $prefix -c conda-forge $2"
        "$conda" create -qy -p "$PWD/$prefix" --override-channels -c conda-forge "$2"
    else
        echo "$2 comes from conda-forge: install micromamba to test on it."
    fi
}

case " $* " in
*" test "* | *" test-browser "* | *" test-pages "* | *" lint "*)
    if ! cmp -s package-lock.json node_modules/.installed; then
        npm ci --no-audit --no-fund --ignore-scripts
        cp package-lock.json node_modules/.installed
    fi
    ;;
esac

case " $* " in
*" test-runtimes "*)
    install_runtime pocl pocl-cpu=7.1
    install_runtime intel intel-opencl-rt
    ;;
esac
