#!/usr/bin/env bash
# Sets up .venv from requirements.lock, then runs the study or, with --test, the tests.
set -euo pipefail

here="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
venv="$here/.venv"
python="$venv/bin/python"

fail() { echo "run_all.sh: $*" >&2; exit 1; }

# Versions that every pinned package has wheels for come first.
find_python() {
    for candidate in ${PYTHON:-python3.11 python3.12 python3.13 python3 python}; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "Python 3.11 or newer is needed. If it is not on the PATH, name it in PYTHON."
}

# A moved checkout needs a new set-up too, since .venv holds absolute paths.
wanted="$here $(cat "$here/requirements.lock" "$here/pyproject.toml" | cksum)"
is_ready() { [[ -x "$python" && "$(cat "$venv/.ready" 2>/dev/null)" == "$wanted" ]]; }

set_up() {
    echo "Setting up $venv (a few minutes, once)" >&2
    local base pip=("$python" -m pip install --disable-pip-version-check --quiet --no-deps)
    base="$(find_python)"
    "$base" -m venv --clear "$venv" || fail "no venv could be made. On Debian, install python3-venv."
    if [[ "$(uname -s)" == Linux ]]; then
        # PyPI's own build for Linux brings several GB of CUDA.
        local torch
        torch="$(grep -o '^torch==[0-9.]*' "$here/requirements.lock" | head -n 1)+cpu"
        "${pip[@]}" "$torch" 2>/dev/null ||
            "${pip[@]}" "$torch" --index-url https://download.pytorch.org/whl/cpu ||
            fail "$torch is in neither pip's sources nor PyTorch's CPU index."
    fi
    echo "Installing the pinned packages" >&2
    "${pip[@]}" --requirement "$here/requirements.lock" || fail "pip failed; see above."
    "${pip[@]}" --editable "$here" || fail "pip failed; see above."
    echo "$wanted" > "$venv/.ready"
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
    if [[ -d "${SCISUMM_CORPUS:-}" ]]; then SCISUMM_CORPUS="$(cd "$SCISUMM_CORPUS" && pwd)"; fi
    cd "$here"
    exec "$python" -m pytest "$@"
fi
exec "$python" -m scisumm.cli study "$@"
