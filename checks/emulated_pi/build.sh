#!/usr/bin/env bash
# Makes the emulated Pi's kernel and card in the folder $1. All but the card is kept for the next run.
# Nothing is emulated here: the guest's code is compiled by an x86 Trixie, in the folder `tools`.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
clone=$(dirname "$(dirname "$here")")
cache=$(realpath -m "$1")
system=$cache/system sources=$cache/sources
wheels=usr/local/lib/python3.13/dist-packages
PATH=$clone/.venv/bin:$PATH:/usr/sbin

fail() { echo "build.sh: $*" >&2 && exit 1; }
# shellcheck source=checks/emulated_pi/debian.sh
source "$here/debian.sh"
# shellcheck source=checks/emulated_pi/configure.sh
source "$here/configure.sh"

# once STEP [FILE...]: runs the function, unless it has run since those files last changed.
once() {
    local sum
    sum=$(cat /dev/null "${@:2}" | md5sum)
    [[ $(cat "$cache/$1.done" 2>/dev/null) != "$sum" ]] || return 0
    echo "Building: ${1//_/ }"
    "$1"
    echo "$sum" >"$cache/$1.done"
}

# The cache is /mnt in there.
in_tools() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --map-root-user --mount sh -ec 'mount --bind "$0" "$0/tools/mnt"
        mount --rbind /dev "$0/tools/dev"; exec chroot "$0/tools" env -i PATH=/usr/bin:/usr/sbin "$@"' \
        "$cache" "$@"
}

kernel() { basename "$system"/usr/lib/modules/*; }

debian() {
    local installers
    installers=$(sed -n '/^PACKAGES=(/,/)/p' "$clone/hardware/install.sh" | sed 's/PACKAGES=(\|)//g' |
        xargs -n 1 | grep -vE 'picamera2|lgpio')
    rm -rf "$system"
    # shellcheck disable=SC2086 # a list of names
    unpack arm64 "$system" $installers base-files base-passwd bash coreutils dash debianutils dpkg \
        findutils grep gzip hostname libc-bin login mawk mount sed tar util-linux busybox-static \
        systemd-sysv udev dbus kmod sudo passwd libpam-systemd network-manager wpasupplicant iw \
        iproute2 wireless-regdb curl netbase python3-pil python3-prctl linux-image-arm64 \
        {python3-libcamera,libcamera-dev,libcamera0.8}/trixie-backports
}

tools() {
    local release
    release=$(kernel)
    unpack amd64 "$cache/tools" base-files bash coreutils dash findutils grep sed mawk diffutils make \
        kmod g++-14-aarch64-linux-gnu python3 "linux-kbuild-${release%-arm64}" \
        "linux-headers-${release%-arm64}-common"
    mkdir -p "$sources"
    (cd "$sources" && apt_for arm64 download "linux-headers-$release" "linux-source-${release%.*}" &&
        apt_for arm64 source --download-only libcamera/trixie-backports)
}

source_code() {
    mkdir -p "$sources/libcamera" "$sources/modules" "$cache"/tools/{mnt,dev,tmp}
    ln -sfn mawk "$cache/tools/usr/bin/awk"
    tar -xf "$sources"/libcamera_*.orig.tar.* -C "$sources/libcamera" --strip-components=1
    dpkg-deb --fsys-tarfile "$sources"/linux-headers-*.deb | tar -C "$cache/tools" -x --keep-directory-symlink
    dpkg-deb --fsys-tarfile "$sources"/linux-source-*.deb | tar -xO --wildcards './usr/src/linux-source-*.xz' |
        tar -xJ -C "$sources/modules" --transform 's|.*/||' --wildcards '*/drivers/gpio/gpio-sim.c' \
            '*/kernel/irq/irq_sim.c' '*/drivers/dma-buf/dma-heap.c' '*/heaps/system_heap.c'
}

drivers() {
    local modules
    modules=$system/usr/lib/modules/$(kernel)
    cp "$here"/devices/{Kbuild,*.c} "$sources/modules"
    in_tools make -s -C "/usr/src/linux-headers-$(kernel)" M=/mnt/sources/modules modules
    install -D -t "$modules/extra" "$sources"/modules/*.ko
    find "$modules/kernel" -name '*.ko*' ! -path '*/kernel/crypto/*' ! -path '*/kernel/lib/*' |
        grep -vE '/(virtio[^/]*|ext4|jbd2|mbcache|configfs|netfs|9p[^/]*|i2c-dev|[^/]*80211[^/]*|rfkill|autofs4|net_failover|failover)\.ko' |
        xargs -r rm
    in_tools depmod -b /mnt/system "$(kernel)"
}

camera() {
    cp "$here/devices/camera.cpp" "$sources"
    in_tools aarch64-linux-gnu-g++-14 -std=c++20 -O1 -shared -fPIC -DLIBCAMERA_BASE_PRIVATE \
        -I /mnt/system/usr/include/libcamera -I /mnt/sources/libcamera/include /mnt/sources/camera.cpp \
        -L /mnt/system/usr/lib/aarch64-linux-gnu -l:libcamera.so -l:libcamera-base.so \
        -o /mnt/system/usr/lib/tray_camera.so
}

initramfs() {
    local tree=$cache/initramfs module
    rm -rf "$tree" && mkdir -p "$tree"/{dev,root}
    cp "$system/usr/bin/busybox" "$tree"
    echo '#!/busybox sh' >"$tree/init"
    for module in $(in_tools modprobe -d /mnt/system -S "$(kernel)" --show-depends --all \
        virtio_blk crc32c_generic ext4 | awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
        xz -dc "$cache/${module#/mnt/}" >"$tree/$(basename "$module" .xz)"
        echo "/busybox insmod /$(basename "$module" .xz)" >>"$tree/init"
    done
    cat >>"$tree/init" <<'END'
/busybox mount -t devtmpfs dev /dev
/busybox mount -t ext4 /dev/vda /root
exec /busybox switch_root /root /sbin/init
END
    chmod +x "$tree/init"
    (cd "$tree" && find . | cpio --quiet -o -H newc) >"$cache/initramfs.cpio"
    cp "$system"/boot/vmlinuz-* "$cache/vmlinuz"
}

# They are installed beforehand, since pip would take a quarter of an hour over them in the guest.
python_libraries() {
    local uv=(uv pip install --quiet --link-mode copy --only-binary :all: --target "$system/$wheels"
        --python-platform aarch64-manylinux_2_39)
    rm -rf "${system:?}/$wheels" "$system/srv/wheels"
    # shellcheck disable=SC2046 # apt's own releases, which the installer's pip also keeps
    "${uv[@]}" --python-version 3.13 -r "$clone/pyproject.toml" piexif simplejpeg videodev2 tqdm jsonschema \
        $(find "$system/usr/lib/python3/dist-packages" -maxdepth 1 -printf '%f\n' |
            sed -nE 's/^(numpy|pillow)-(.*)\.(dist|egg)-info/\1==\2/p')
    rm -r "${system:?}/$wheels"/{numpy,numpy[-.]*,PIL,pillow-[0-9]*,pillow.libs}
    # lgpio has no wheel for 3.13, which loads the one for 3.12.
    "${uv[@]}" --python-version 3.12 --no-deps picamera2 rpi-lgpio lgpio
    mv "$system/$wheels"/_lgpio.*.so "$system/$wheels/_lgpio.so"
    # picamera2 imports these for previews and raw files, and they have no wheel.
    put $wheels/kms.py <<<$'from unittest.mock import Mock\nPixelFormats = Mock()'
    put $wheels/pidng/camdefs.py <<<'Picamera2Camera = None'
    put $wheels/pidng/core.py <<<'PICAM2DNG = None'
    python -m pip download --quiet --dest "$system/srv/wheels" setuptools
    in_tools python3 -m compileall -qq -x '/tests?/' -s /mnt/system -p / \
        /mnt/system/usr/lib/python3{,.13} /mnt/system/$wheels
}

# The board says that it is a Zero 2 W, and has a header of simulated lines.
device_tree() {
    local tree=$cache/board.dtb bank=/header/bank
    qemu-system-aarch64 -machine "virt,acpi=off,dumpdtb=$tree" -cpu cortex-a53 -m 512 -nic none \
        -display none 2>/dev/null
    fdtput -t s "$tree" / model 'Raspberry Pi Zero 2 W Rev 1.0'
    fdtput -p -t x "$tree" /system linux,revision 902120
    fdtput -p -t s "$tree" /header compatible gpio-simulator
    fdtput -p "$tree" $bank gpio-controller
    fdtput -t u "$tree" $bank '#gpio-cells' 2
    fdtput -t u "$tree" $bank ngpios 54
    fdtput -t s "$tree" $bank gpio-sim,label pinctrl-bcm2835
}

for need in qemu-system-aarch64:qemu-system-arm fdtput:device-tree-compiler mke2fs:e2fsprogs cpio xz:xz-utils; do
    command -v "${need%:*}" >/dev/null || fail "no ${need%:*}: apt install ${need#*:}"
done
command -v uv >/dev/null || fail "no uv: make install"
mkdir -p "$cache"
once debian
once tools
once source_code
once drivers "$here"/devices/{Kbuild,*.c}
once camera "$here/devices/camera.cpp"
once initramfs
once python_libraries "$clone/pyproject.toml"
once device_tree
configure_debian
imitate_raspberry_pi_os
connect_to_the_host
rm -f "$cache/card.img"
unshare --map-root-user mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$system" "$cache/card.img" 3G >/dev/null
