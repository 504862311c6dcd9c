#!/usr/bin/env bash
# Boots a throwaway Debian root, and runs the committed installer in it under a real systemd.
# Needs debootstrap and systemd-container. CACHE keeps the bare roots between runs.
set -euo pipefail

suite=${1:-}
if [[ $suite != bookworm && $suite != trixie ]] || ((EUID)); then
    echo "Usage: sudo [CACHE=FOLDER] $0 bookworm|trixie" >&2
    exit 2
fi
for program in debootstrap systemd-nspawn; do
    command -v "$program" >/dev/null ||
        { echo "No $program: apt install debootstrap systemd-container" >&2 && exit 2; }
done
# Every mount is made in a namespace of our own, which the host never sees.
[[ ${2:-} == --unshared ]] || exec unshare --mount "$BASH" "$0" "$suite" --unshared

here=$(dirname "$(readlink -f "$0")")
repository=$(dirname "$(dirname "$here")")
work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" farkle-installer-XXXX)
root=$work/root
box=''

clean_up() {
    if [[ $box ]] && kill "$box" 2>/dev/null; then wait "$box" || true; fi
    umount "$work/net" 2>/dev/null || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

make_root() {
    local kept=${CACHE:+$CACHE/$suite.tar} mirror
    mkdir -m 755 "$root"
    if [[ -f $kept ]]; then
        tar -C "$root" --numeric-owner -xf "$kept"
        return
    fi
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "Making a $suite root"
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,sudo,ca-certificates,python3 \
        "$suite" "$root" ${mirror:+"$mirror"} >"$work/log" || { tail "$work/log" && exit 1; }
    if [[ $kept ]]; then
        mkdir -p "$CACHE"
        tar -C "$root" --numeric-owner --one-file-system -cf "$kept.part" .
        mv "$kept.part" "$kept"
    fi
}

# The root reaches packages the way the host does.
copy_network_settings() {
    local settings certificates
    settings=$(python3 -m pip config list 2>/dev/null | tr -d "'") || true
    certificates=$(sed -n 's/^[^=]*\.cert=//p' <<<"$settings" | sed -n 1p)
    cp "${certificates:-/etc/ssl/certs/ca-certificates.crt}" "$root/check/certificates"
    {
        printf '[global]\ncert=/check/certificates\n'
        sed -nE 's/^[^=]*\.(index-url|proxy|trusted-host)=/\1=/p' <<<"$settings" | sort -ut= -k1,1
    } >"$root/etc/pip.conf"
    apt-config dump | grep -iE '^Acquire::https?::Proxy' >"$root/etc/apt/apt.conf.d/proxy" || true
}

make_root
cp -r "$here" "$root/check"
copy_network_settings
git -c safe.directory="$repository" -C "$repository" archive HEAD >"$root/check/clone.tar"
touch "$work/net" "$root/check/log"
# The root has a network of its own, so the service opens no port on the host. Only the installer
# is lent ours, for apt and pip.
mount --bind "/proc/$$/ns/net" "$work/net"
cat >"$root/etc/systemd/system/check.service" <<END
[Unit]
Requires=multi-user.target
After=multi-user.target
FailureAction=poweroff
SuccessAction=poweroff
[Service]
Type=exec
ExecStart=/bin/bash /check/scenario.sh
StandardOutput=append:/check/log
END

options=(--quiet --boot --directory "$root" --register=no --link-journal=no --console=pipe
    --machine "${work##*/}" --resolv-conf=replace-host --timezone=off
    --private-network --bind "$work/net:/check/net")
[[ -d /run/systemd/system ]] || options+=(--keep-unit)
SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn "${options[@]}" -- systemd.unit=check.service \
    </dev/null >"$work/console" 2>&1 &
box=$!
tail --pid "$box" -n +1 -f "$root/check/log"
wait "$box" || true
box=''
[[ -s $root/check/log ]] || cat "$work/console"

if [[ -e $root/check/passed ]]; then
    echo "PASSED on $suite"
else
    echo "FAILED on $suite"
    exit 1
fi
