#!/bin/sh
# Installs this clone in .venv, unless that is up to date. The Makefile runs it.
# Usage: tools/install.sh [EXTRA], where EXTRA is one of pyproject.toml's, such as dev.
set -u
cd "$(dirname "$0")/.." || exit

extra=${1:-}
python=.venv/bin/python
stamp=.venv/installed${extra:+-$extra} # It holds the clone's path, which a venv cannot outlive.
log=.venv/install.log
not_yours="You may not write in .venv, so run 'sudo rm -r .venv' and try again without sudo."

fail() {
    printf '\n%s\n' "$*" >&2
    exit 1
}

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

was_made_here() { [ "$(cat "$1" 2>/dev/null)" = "$(pwd -P)" ]; }

make_venv() {
    found=''
    for each in ${PYTHON:+"$PYTHON"} python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
        if is_new_enough "$each"; then found=$each && break; fi
        [ "$each" != "${PYTHON:-}" ] || fail "$PYTHON is not Python 3.11 or later, so set PYTHON to one that is."
    done
    [ "$found" ] || fail "Install Python 3.11 or later, from python.org or your package manager, and try again."
    "$found" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "This Python cannot make an environment, so run 'sudo apt install $(basename "$found")-venv' and try again."
    echo "Making .venv, with $("$found" --version)"
    "$found" -m venv --clear .venv ||
        fail "Make sure that you may write in $PWD, and that its disk has 1 GB free, and try again."
    pwd -P >.venv/clone
}

logged() { grep -qiE "$1" "$log"; }

explain_failure() {
    tail -n 15 "$log" >&2
    if logged 'No space left|quota exceeded'; then
        fail "The disk is full, so free 1 GB and try again."
    elif logged 'Permission denied|Read-only file'; then
        fail "$not_yours"
    elif logged 'CERTIFICATE_VERIFY_FAILED'; then
        fail "The download's certificate was refused, so check this computer's date, or try another network."
    elif logged 'Connection ?(Error|broken|reset)|ProxyError|timed out|HTTP error|Max retries'; then
        fail "The libraries could not be downloaded, so check the internet connection and try again."
    elif logged 'No matching distribution|ResolutionImpossible|Failed (building|to build)|generation-failed'; then
        fail "A library has no ready-made build for this Python, so install a 64-bit Python 3.13, remove .venv, and try again with PYTHON=python3.13."
    fi
    fail "The install failed, so remove .venv and try again, and if it fails again, report it with $PWD/$log."
}

# pip's own lines are the progress. Each module is compiled when it is first used, which is quicker.
install() {
    echo "Installing the libraries. This takes a minute or so, the first time only."
    rm -f "$stamp"
    {
        "$python" -u -m pip install --prefer-binary --no-compile --disable-pip-version-check \
            --editable ".${extra:+[$extra]}" 2>&1 && cp .venv/clone "$stamp"
    } | tee "$log" | while read -r line; do
        case $line in
        *.metadata*) ;;
        Collecting*) echo "  ${line%% (from*}" ;;
        Downloading* | Building*) echo "  $line" ;;
        "Installing collected"*) echo "  Unpacking them" ;;
        "WARNING: Retrying"*) echo "  No answer from the network. Trying again" ;;
        esac
    done
    [ -e "$stamp" ] || explain_failure
}

is_new_enough "$python" && was_made_here "$stamp" &&
    [ -z "$(find pyproject.toml -newer "$stamp")" ] && exit
# A first try may have left a venv with no pip. One that somebody else made has no .venv/clone.
if is_new_enough "$python" && "$python" -c 'import pip' 2>/dev/null &&
    { [ ! -e .venv/clone ] || was_made_here .venv/clone; }; then
    pwd -P >.venv/clone || fail "$not_yours"
else
    make_venv
fi
install
