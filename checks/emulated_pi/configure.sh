# shellcheck shell=bash disable=SC2154 # build.sh sets the folders
# Does what the packages' own scripts would have done, and adds what Raspberry Pi OS has.

# put FILE [MODE], with its text on standard input
put() { install -D -m "${2:-644}" /dev/stdin "$system/$1"; }

link() { mkdir -p "$(dirname "$system/$2")" && ln -sfn "$1" "$system/$2"; }

configure_debian() {
    local libraries=usr/lib/aarch64-linux-gnu name
    put etc/passwd <"$system/usr/share/base-passwd/passwd.master"
    put etc/group <"$system/usr/share/base-passwd/group.master"
    put etc/nsswitch.conf <"$system/usr/share/libc-bin/nsswitch.conf"
    put etc/machine-id <<<0123456789abcdef0123456789abcdef
    put etc/hostname <<<farkle
    put etc/hosts <<<'127.0.0.1 localhost farkle'
    for name in auth account password session session-noninteractive; do
        put "etc/pam.d/common-$name" <<<"${name%-*} required pam_permit.so"
    done
    cat "$system"/usr/share/ca-certificates/mozilla/* | put etc/ssl/certs/ca-certificates.crt
    link mawk usr/bin/awk
    link blas/libblas.so.3 $libraries/libblas.so.3
    link lapack/liblapack.so.3 $libraries/liblapack.so.3
    for name in regulatory.db{,.p7s}; do link "$name-debian" "usr/lib/firmware/$name"; done
    for name in NetworkManager wpa_supplicant; do
        link /usr/lib/systemd/system/$name.service etc/systemd/system/multi-user.target.wants/$name.service
    done
    for name in systemd-{hwdb-update,journal-catalog-update,binfmt} serial-getty@ getty@; do
        link /dev/null "etc/systemd/system/$name.service"
    done
    mkdir -p "$system"/{var/log/journal,usr/local/bin,opt,mnt/host}
}

imitate_raspberry_pi_os() {
    local name
    put usr/lib/sysusers.d/pi.conf <<'END'
u ann 1000 - /home/ann /bin/bash
g gpio -
g i2c -
g spi -
g netdev -
u dnsmasq -
END
    put etc/sudoers.d/ann 440 <<<'ann ALL=(ALL) NOPASSWD: ALL'
    put boot/firmware/config.txt <<<'camera_auto_detect=1'
    put etc/udev/rules.d/99-pi.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
SUBSYSTEM=="dma_heap", GROUP="video", MODE="0660", SYMLINK+="dma_heap/vidbuf_cached"
END
    put usr/bin/raspi-config 755 <<'END'
#!/bin/sh
case $2 in
get_wifi_country) cat /etc/wifi-country ;;
do_wifi_country) echo "$3" >/etc/wifi-country && iw reg set "$3" ;;
esac
END
    # These come from Raspberry Pi's own archive there, and as wheels here.
    for name in picamera2 lgpio rpi-lgpio; do
        grep -qx "Package: python3-$name" "$system/var/lib/dpkg/status" ||
            printf '%s\n' "Package: python3-$name" 'Status: install ok installed' 'Version: 1' \
                'Architecture: all' 'Maintainer: none' 'Description: a wheel' '' \
                >>"$system/var/lib/dpkg/status"
    done
    put etc/pip.conf <<<$'[global]\nno-index = true\nfind-links = /srv/wheels'
}

connect_to_the_host() {
    local libcamera=$system/usr/lib/python3/dist-packages/libcamera/__init__.py
    grep -q tray_camera "$libcamera" ||
        echo '__import__("ctypes").CDLL("/usr/lib/tray_camera.so")' >>"$libcamera"
    put etc/modules-load.d/devices.conf <<<$'header\nheaps\npanel_bus\nmac80211_hwsim'
    # The radios are the box's, a phone's and a house's.
    put etc/modprobe.d/radios.conf <<<'options mac80211_hwsim radios=3'
    put etc/NetworkManager/conf.d/radios.conf <<<$'[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2'
    put etc/fstab <<<'host /mnt/host 9p ro,trans=virtio,msize=512000 0 0'
    put usr/local/bin/orders 755 <"$here/orders.sh"
    put etc/systemd/system/orders.service <<'END'
[Unit]
After=NetworkManager.service
[Service]
ExecStart=/usr/local/bin/orders
END
    link ../orders.service etc/systemd/system/multi-user.target.wants/orders.service
}
