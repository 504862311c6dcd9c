#!/usr/bin/env bash
# Replays the fixture game under aarch64 emulation, on Bookworm and on Trixie (or the suites named),
# and compares the result with this machine's. CACHE keeps the unpacked systems between runs.
# Needs an x86 Debian, qemu-user-static and `make install`, but not root.
set -euo pipefail
cd "$(dirname "$0")/.."
export OPENBLAS_NUM_THREADS=1

fail() { echo "aarch64.sh: $*" >&2 && exit 1; }
command -v qemu-aarch64-static >/dev/null || fail "no emulator: apt install qemu-user-static"
[[ -x .venv/bin/python ]] || fail "no .venv: make install"
(($#)) || set -- bookworm trixie

python=$PWD/.venv/bin/python
work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" farkle-aarch64-XXXX)
trap 'rm -rf "$work"' EXIT
cache=$(realpath -m "${CACHE:-$work}")
replay=(-P -c 'from farkle_pi.cli import main; main()'
    replay fixtures/images/game --players 'Ann,Bob' --json)

# Debian's arm64 Python, numpy and Pillow, unpacked into $root. No package's scripts are run.
unpack_system() {
    local apt=$work/apt-$suite keys=/usr/share/keyrings/debian-archive-keyring.gpg mirror deb
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || fail "apt knows no Debian mirror: apt update"
    mkdir -p "$apt/lists/partial" "$apt/archives/partial" "$root/usr/lib"
    ln -sfn usr/lib "$root/lib"
    touch "$apt/status"
    echo "deb [signed-by=$keys] $mirror $suite main" >"$apt/sources.list"
    cat >"$apt/apt.conf" <<END
#clear APT::Architectures;
#clear APT::Update;
APT { Architecture "arm64"; Architectures { "arm64"; }; Install-Recommends "false"; };
APT::Sandbox::User "$(id -un)";
Dir { State "$apt"; State::status "$apt/status"; Cache "$apt"; };
Dir::Etc { SourceList "$apt/sources.list"; SourceParts "-"; };
END
    apt-get -c "$apt/apt.conf" -qq update
    apt-get -c "$apt/apt.conf" -qq --download-only install python3-numpy python3-pil libstdc++6
    for deb in "$apt"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$deb" | tar -C "$root" -x --keep-directory-symlink
    done
    touch "$root/unpacked"
}

emulated() {
    local lib=$root/usr/lib/aarch64-linux-gnu
    qemu-aarch64-static -cpu cortex-a72 -L "$root" -E "LD_LIBRARY_PATH=$lib:$lib/blas:$lib/lapack" \
        -E "PYTHONHOME=$root/usr" -E "PYTHONPATH=$site" -E PYTHONNOUSERSITE=1 \
        "$root/usr/bin/python3" "$@"
}

# The wheel's own dependencies, as the installer would get them: aarch64 wheels, and apt's numpy.
install_wheels() {
    local facts version numpy glibc minor platforms=(--platform manylinux2014_aarch64)
    facts=$(emulated -c 'import numpy, os, platform
print(platform.python_version(), numpy.__version__, os.confstr("CS_GNU_LIBC_VERSION").split(".")[1])')
    read -r version numpy glibc <<<"$facts"
    for ((minor = 17; minor <= glibc; minor++)); do
        platforms+=(--platform "manylinux_2_${minor}_aarch64")
    done
    "$python" -m pip install --quiet --no-compile --no-warn-conflicts --target "$site" \
        --only-binary :all: --python-version "$version" "${platforms[@]}" "$wheel" "numpy==$numpy"
    rm -r "$site"/numpy "$site"/numpy[-.]* # so that apt's build is the one imported
}

# One wheel for every run, built from a copy so that the checkout gains no build folder.
mkdir "$work/source"
cp -r --parents pyproject.toml README.md LICENSE farkle_pi models/weights "$work/source"
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$work" "$work/source"
wheel=$(echo "$work"/farkle_pi-*.whl)
"$python" -m pip install --quiet --no-deps --target "$work/native" "$wheel"
PYTHONPATH=$work/native "$python" "${replay[@]}" >"$work/expected"
scores=$(grep -o '"scores": {[^}]*}' "$work/expected") || fail "the native replay gave no scores"
echo "$(uname -m): $scores"

for suite; do
    [[ $suite == bookworm || $suite == trixie ]] || fail "$suite is not bookworm or trixie"
    root=$cache/$suite-arm64 site=$work/$suite-site
    [[ -e $root/unpacked ]] || unpack_system
    install_wheels
    emulated -c 'import cv2, numpy, platform as p
print(f"{p.machine()}, Python {p.python_version()}, numpy {numpy.__version__}, OpenCV {cv2.__version__}")'
    emulated "${replay[@]}" >"$work/$suite"
    diff "$work/expected" "$work/$suite" || fail "$suite differs"
    echo "$suite: the same throws, keeps and scores"
done
