#!/usr/bin/env bash
# Sets up .venv from requirements.lock, then runs the study or, with --test, the tests.
set -euo pipefail

here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
# A moved checkout needs a new set-up too, since .venv holds absolute paths.
wanted="$here $(cat "$here/requirements.lock" "$here/pyproject.toml" | cksum)"
venv="$here/.venv"

fail() { echo "run_all.sh: $*" >&2; exit 1; }
is_ready() { [[ -x "$venv/bin/python" && "$(cat "$venv/.ready" 2>/dev/null)" == "$wanted" ]]; }

if ! is_ready && [[ ! -w "$here" ]]; then
    venv="${XDG_CACHE_HOME:-$HOME/.cache}/scisumm-venv-$(echo "$here" | cksum | cut -d ' ' -f 1)"
fi
python="$venv/bin/python"

# gensim has no wheel for Python 3.14.
find_python() {
    local fits='import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' candidate
    local candidates=(python3.11 python3.12 python3.13 python3 python)
    if [[ -n "${PYTHON:-}" ]]; then candidates=("$PYTHON"); fi
    for candidate in "${candidates[@]}"; do
        if "$candidate" -c "$fits" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
}

make_venv() {
    if [[ "$(uname -s) $(uname -m)" == "Darwin x86_64" ]]; then
        fail "the pinned PyTorch has no build for Intel Macs, but conda-forge has one. Run:" \
            "conda env create -f environment.yml && conda activate scisumm && scisumm study"
    fi
    local base
    base="$(find_python)"
    if [[ -n "$base" ]]; then
        "$base" -m venv --clear "$venv" || fail "no venv could be made. On Debian, install python3-venv."
    elif [[ -z "${PYTHON:-}" ]] && command -v uv > /dev/null; then
        uv venv --quiet --clear --seed --python 3.13 "$venv" || fail "uv could not supply Python 3.13."
    else
        fail "Python 3.11, 3.12 or 3.13 is needed${PYTHON:+, which $PYTHON is not}. Name one in" \
            "PYTHON, or leave that unset and install uv (pip install uv), which will fetch one."
    fi
}

pip() { "$python" -m pip install --disable-pip-version-check --quiet --no-deps "$@"; }

# uv is several times as fast, but only pip knows a user's own index, so then pip does it all.
install() {
    if ! "$python" -m pip config list | grep -q '\.index-url=' && pip uv 2>/dev/null &&
        "$python" -m uv pip install --quiet --no-deps --compile-bytecode --python "$python" "$@"; then
        return
    fi
    pip "$@" || fail "pip failed; see above."
}

set_up() {
    make_venv
    echo "Setting up $venv (about a minute, once)" >&2
    if [[ "$(uname -s)" == Linux ]]; then
        # PyPI's own build for Linux brings several GB of CUDA.
        local torch
        torch="$(grep -o '^torch==[0-9.]*' "$here/requirements.lock" | head -n 1)+cpu"
        pip "$torch" 2>/dev/null ||
            pip "$torch" --index-url https://download.pytorch.org/whl/cpu ||
            fail "$torch is in neither pip's sources nor PyTorch's CPU index."
    fi
    install --requirement "$here/requirements.lock" --editable "$here"
    # Python does this by itself only where it may write bytecode.
    "$python" -m compileall -q "$here/src" > /dev/null || true
    echo "$wanted" > "$venv/.ready"
}

# Only the tests need the development tools.
has_tools() { [[ "$(cat "$venv/.tools" 2>/dev/null)" == "$(cksum < "$here/requirements-dev.lock")" ]]; }
add_tools() {
    install --requirement "$here/requirements-dev.lock"
    cksum < "$here/requirements-dev.lock" > "$venv/.tools"
}

if ! is_ready; then
    # Two first runs at once must not build one .venv together. macOS has no flock.
    exec 9< "$here/requirements.lock"
    if command -v flock > /dev/null; then flock 9; fi
    is_ready || set_up
    exec 9<&-
fi

if [[ "${1:-}" == --test ]]; then
    shift
    has_tools || add_tools
    if [[ -d "${SCISUMM_CORPUS:-}" ]]; then SCISUMM_CORPUS="$(cd "$SCISUMM_CORPUS" && pwd)"; fi
    cd "$here"
    exec "$python" -m pytest "$@"
fi
exec "$python" -m scisumm.cli study "$@"
