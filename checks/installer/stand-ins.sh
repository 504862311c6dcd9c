#!/usr/bin/env bash
# Makes the throwaway root look like Raspberry Pi OS, with a builder called ann.
set -euo pipefail
[[ -e /check/clone.tar ]] || { echo "Only run.sh runs this, in its throwaway root." >&2 && exit 2; }

archive=/check/archive
mkdir -p "$archive"

# package NAME DEPENDS FILE, with the file's text on standard input.
package() {
    local tree
    tree=$(mktemp -d)
    chmod 755 "$tree"
    install -D -m 755 /dev/stdin "$tree/$3"
    install -D -m 644 /dev/stdin "$tree/DEBIAN/control" <<END
Package: $1
Version: 99
Architecture: all
Maintainer: Farkle Pi
Depends: $2
Description: stand-in
END
    dpkg-deb --build "$tree" "$archive/$1.deb" >/dev/null
    cat "$tree/DEBIAN/control" - >>"$archive/Packages" <<END
Filename: ./$1.deb
Size: $(stat -c %s "$archive/$1.deb")
SHA256: $(sha256sum <"$archive/$1.deb" | cut -d' ' -f1)

END
}

modules=usr/lib/python3/dist-packages
package python3-picamera2 'python3-numpy, python3-pil' $modules/picamera2.py <<'END'
import sys
import types

import numpy

# The real one's compiled parts fail like this under a numpy that they were not built for.
if not numpy.__file__.startswith("/usr/lib/python3/"):
    raise ValueError("numpy.dtype size changed")

sys.modules["picamera2.allocators"] = types.SimpleNamespace(DmaAllocator=object)


class Picamera2:
    def __init__(self, *args, **kwargs):
        raise IndexError("list index out of range")

    @staticmethod
    def global_camera_info():
        return []
END
package python3-lgpio python3 $modules/lgpio.py <<<'raise OSError("there is no gpiochip")'
package python3-rpi-lgpio python3-lgpio $modules/RPi/GPIO.py <<<'import lgpio'
package cage python3 usr/bin/cage <<<'#!/bin/sh'
package chromium python3 usr/bin/chromium <<<'#!/bin/sh'
package xwayland python3 usr/bin/Xwayland <<<'#!/bin/sh'
echo "deb [trusted=yes] file:$archive ./" >/etc/apt/sources.list.d/stand-ins.list

echo arm64 >/check/architecture
install /dev/stdin /usr/local/bin/dpkg <<'END'
#!/bin/sh
[ "$*" = --print-architecture ] && exec cat /check/architecture
exec /usr/bin/dpkg "$@"
END
install /dev/stdin /usr/bin/raspi-config <<'END'
#!/bin/sh
case $2 in
get_wifi_country) cat /check/country ;;
do_wifi_country) echo "$3" >/check/country ;;
esac
END
install /dev/stdin /usr/bin/nmcli <<'END'
#!/bin/sh
case $2 in
show) test -e /check/profile ;;
add | modify) echo "$*" >/check/profile ;;
delete) rm /check/profile ;;
esac
END
# It ends in one model's section and with no newline, to catch a careless append.
mkdir -p /boot/firmware
printf '#dtparam=i2c_arm=on\ncamera_auto_detect=1\n[cm4]\notg_mode=1' >/boot/firmware/config.txt

useradd --create-home --shell /bin/bash ann
chmod 700 /home/ann
install -m 440 /dev/stdin /etc/sudoers.d/ann <<<'ann ALL=(ALL) NOPASSWD: ALL'
echo 'Defaults !fqdn' >/etc/sudoers.d/hostname
echo force-unsafe-io >/etc/dpkg/dpkg.cfg.d/throwaway
