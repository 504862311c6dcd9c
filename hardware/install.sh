#!/usr/bin/env bash
# Installs, upgrades or removes Farkle Pi on Raspberry Pi OS. See docs/installing.md.
set -euo pipefail
umask 022

NAME=farkle-pi # of the user, the group and the service
PREFIX=/opt/farkle-pi
DATA=/var/lib/farkle-pi
COMMAND=/usr/local/bin/farkle-pi
UNIT=/etc/systemd/system/farkle-pi.service
RULE=/etc/polkit-1/rules.d/50-farkle-pi.rules
MODULES=/etc/modules-load.d/farkle-pi.conf
BOOT_CONFIG=/boot/firmware/config.txt
DEVICE_GROUPS=(video gpio i2c spi audio)
PACKAGES=(python3-venv python3-numpy python3-picamera2 python3-lgpio python3-rpi-lgpio
    python3-spidev i2c-tools espeak-ng alsa-utils polkitd dnsmasq-base)
TV_PACKAGES=(cage xwayland chromium curl) # cage only recommends xwayland, but stops without it
TRIAL_SECONDS=35 # longer than the watchdog, so that a version that hangs is caught

clone=$(dirname "$(dirname "$(readlink -f "$0")")")
builder=${SUDO_USER:-root}
old='' new='' switched=''
uninstalling='' delete_games='' tv='' country='' board='' camera='' language='' # from the command line

usage() {
    cat <<END
Usage: sudo hardware/install.sh [OPTIONS]                   install, or upgrade
       sudo hardware/install.sh --uninstall                 remove, but keep the games
       sudo hardware/install.sh --uninstall --delete-games  remove everything

  --board NAME     the HAT, such as pirate-audio, or the panel, such as sh1106
  --camera SOURCE  pi, phone, none, a webcam's number, a device or a stream's URL
  --language CODE  what the players speak: en, de, fr or es
  --country CODE   the Wi-Fi country, such as GB or US, without which there is no hotspot
  --tv             show the scoreboard on a screen on the HDMI port, also after later upgrades
  --no-tv          stop showing it

A first install detects the first four, or asks. An upgrade changes only those that are given.
END
}

say() { printf '\n== %s\n' "$*"; }

fail() {
    printf '\ninstall.sh: %s\n' "$*" >&2
    exit 1
}

as_service() { runuser -u "$NAME" -- "$@"; }

refuse_other_systems() {
    local need="Nothing was changed: this needs 64-bit Raspberry Pi OS, Bookworm or Trixie"
    local suite architecture
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null | tr -d '"') || true
    [[ $suite == bookworm || $suite == trixie ]] || fail "$need, not ${suite:-this system}."
    # Not uname: the 32-bit system often runs on a 64-bit kernel.
    architecture=$(dpkg --print-architecture)
    [[ $architecture == arm64 ]] || fail "$need. This system is $architecture, not arm64."
    command -v raspi-config >/dev/null || fail "$need. This system has no raspi-config."
    [[ -f $BOOT_CONFIG ]] || fail "$need. This system has no $BOOT_CONFIG."
    [[ -d /run/systemd/system ]] || fail "$need, booted. systemd is not running."
}

take_lock() {
    exec 9>/run/farkle-pi-install.lock
    flock -n 9 || fail "Another install.sh is running."
}

# install_packages NAME...
install_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    apt-get update || fail "apt could not fetch its lists. Check the network and the date."
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" || fail "apt could not install them."
}

make_accounts() {
    local group
    for group in "$NAME" "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
        [[ $builder == root ]] || usermod --append --groups "$group" "$builder"
    done
    id "$NAME" &>/dev/null ||
        useradd --system --gid "$NAME" --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
    install -d -o "$NAME" -g "$NAME" -m 2770 "$DATA"
}

# Each version has a venv of its own, so the one that is running is never touched.
build() {
    say "Building the new version"
    mkdir -p "$PREFIX/versions"
    new=$(mktemp -d "$PREFIX/versions/$(date +%Y%m%d)-XXXX")
    chmod 755 "$new"
    # pip builds in the source folder, so it gets a copy. Trixie's /tmp is in scarce memory.
    local scratch=$new/scratch numpy
    mkdir "$scratch" "$scratch/source"
    tar -C "$clone" -c --anchored --exclude='./.*' --exclude='./*.egg-info' --exclude=./build \
        --exclude=./work --exclude=./node_modules . | tar -C "$scratch/source" -xm --no-same-owner
    chmod -R a+rX "$scratch"
    cp "$scratch"/source/systemd/{farkle-pi.service,farkle-pi-tv.service,50-farkle-pi.rules} "$new"

    # apt's picamera2 only imports with apt's numpy, which pip would hide behind a newer one.
    numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
    /usr/bin/python3 -m venv --system-site-packages "$new" ||
        fail "Python could not make an environment. Check the card's space, and run this again."
    TMPDIR=$scratch "$new/bin/python" -I -u -m pip install --prefer-binary \
        --cache-dir "$PREFIX/cache" "$scratch/source" "numpy==$numpy" |
        sed -unE '/\.metadata/d; s/^ *((Collecting|Downloading|Installing collected) [^ ]*).*/  \1/p' ||
        fail "pip could not install it. Check the network, the date and the card's space, and run this again."

    as_service "$new/bin/python" -I -c 'import numpy, cv2, picamera2, farkle_pi.app
print(f"numpy {numpy.__version__}, OpenCV {cv2.__version__} and picamera2 import together.")' ||
        fail "The new version does not import."
    as_service "$new/bin/farkle-pi" read "$scratch/source/fixtures/images/game/01.jpg" >/dev/null ||
        fail "The new version cannot read a picture."
    rm -rf "$scratch"
}

turn_on_buses() {
    local first="# Farkle Pi: the panel's buses" last="# End of Farkle Pi"
    echo i2c-dev >"$MODULES"
    # Once only, so that a builder who slows the bus for a long cable is not overruled.
    ! grep -qF "$first" "$BOOT_CONFIG" || return 0
    say "Turning on I2C at 400 kHz, and SPI"
    # [all] ends any section for one model of Pi.
    printf '%s\n' '' "$first" '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 \
        dtparam=spi=on "$last" >>"$BOOT_CONFIG"
    sync "$BOOT_CONFIG"
    touch /run/reboot-required
}

# Makes the version in $1 the one that runs, now and at boot.
start_version() {
    install -m 644 "$1/farkle-pi.service" "$UNIT" &&
        install -D -m 644 "$1/50-farkle-pi.rules" "$RULE" &&
        ln -sfn "$1" "$PREFIX/next" && mv -T "$PREFIX/next" "$PREFIX/current" &&
        sync -f "$PREFIX" &&
        systemctl daemon-reload && systemctl enable --quiet "$NAME" && systemctl restart "$NAME"
}

stays_up() {
    local first until=$((SECONDS + TRIAL_SECONDS))
    first=$(systemctl show --value --property InvocationID "$NAME")
    while ((SECONDS < until)); do
        sleep 1
        systemctl is-active --quiet "$NAME" || return 1
        [[ $(systemctl show --value --property InvocationID "$NAME") == "$first" ]] || return 1
    done
}

# The questions come before the long wait. Settings that are there already have answered them.
settle_choices() {
    check_choices "$board" "$camera" "$language"
    set_wifi_country "$country"
    [[ -z $old && ! -e $DATA/settings.toml ]] || return 0
    board=${board:-$(find_board)} camera=${camera:-$(find_camera)}
    language=${language:-$(find_language)}
    echo "Panel: $board. Camera: ${camera%%://*}. Language: $language."
}

save_choices() {
    [[ $board$camera$language ]] || return 0
    local before=$DATA/settings.toml
    [[ -e $before ]] || before=/dev/null
    as_service cat "$before" | install -m 600 /dev/stdin "$new/settings.before"
    (umask 007 && as_service "$new/bin/farkle-pi" setup --data-dir "$DATA" ${board:+"--board=$board"} \
        ${camera:+"--camera=$camera"} ${language:+"--language=$language"}) ||
        fail "The settings could not be saved. The reason is above."
}

# The old version may not know a key that the new one has saved.
restore_settings() {
    if [[ -s $new/settings.before ]]; then
        as_service tee "$DATA/settings.toml" <"$new/settings.before" >/dev/null
    elif [[ -e $new/settings.before ]]; then
        rm -f "$DATA/settings.toml"
    fi
}

switch_over() {
    say "Starting the service, and watching it for $TRIAL_SECONDS s"
    sync -f "$new"
    switched=yes
    if [[ $old ]]; then
        systemctl stop "$NAME" || true
        # The new version may convert the games to a format that the old one refuses.
        if [[ -f $DATA/games.sqlite ]]; then
            (cd "$DATA" && tar -c games.sqlite*) >"$new/games.part"
            mv "$new/games.part" "$new/games.tar"
        fi
    fi
    save_choices
    if ! { start_version "$new" && stays_up; }; then
        journalctl --unit "$NAME" --lines 30 --no-pager >&2 || true
        fail "The new version's service did not stay up. Its log is above."
    fi
}

restore_games() {
    local aside
    aside=$(as_service mktemp -d "$DATA/failed-upgrade-XXXX") || return
    as_service chmod g+rwx "$aside"
    as_service find "$DATA" -maxdepth 1 -name 'games.sqlite*' -exec mv -t "$aside" {} + &&
        as_service tar -C "$DATA" -xp <"$new/games.tar"
}

remove_service() {
    systemctl disable --quiet --now "$NAME" 2>/dev/null || true
    rm -f "$UNIT" "$RULE" "$PREFIX/current"
    systemctl daemon-reload
    systemctl reset-failed "$NAME" 2>/dev/null || true
}

# Runs on any way out before the new version has proved itself, a dropped SSH login included.
go_back() {
    set +e
    trap '' HUP INT TERM PIPE
    if [[ $switched && $old ]]; then
        systemctl stop "$NAME"
        restore_settings
        if [[ -f $new/games.tar ]] && ! restore_games; then
            echo "The games from before the upgrade are in $new/games.tar." >&2
            new=''
        fi
        start_version "$old"
    elif [[ $switched ]]; then
        remove_service
        restore_settings
    fi
    [[ -z $new ]] || rm -rf "$new"
    if [[ -z $old ]]; then
        echo "Farkle Pi is not installed. Mend the fault, and run this again." >&2
    elif systemctl is-active --quiet "$NAME"; then
        echo "The old version is still installed, and running." >&2
    else
        echo "The old version is still installed, but not running: journalctl -u $NAME" >&2
    fi
    exit 1
}

install_command() {
    rm -f "$COMMAND" # it may be a link to another copy
    cat >"$COMMAND" <<END
#!/bin/sh
# The service must be able to change what this leaves in $DATA.
umask 007
exec $PREFIX/current/bin/farkle-pi "\$@"
END
    chmod 755 "$COMMAND"
}

run_doctor() {
    say "farkle-pi doctor"
    local user=$builder
    [[ $user != root ]] || user=$NAME
    (cd "$DATA" && runuser -u "$user" -- "$COMMAND" doctor </dev/null) ||
        echo "The doctor found something to mend. That does not undo the install."
}

install_or_upgrade() {
    if [[ -z $tv ]] && has_tv; then tv=yes; fi
    [[ ! -d $PREFIX/current ]] || old=$(readlink -f "$PREFIX/current")
    settle_choices
    trap go_back EXIT
    trap 'exit 1' HUP INT TERM PIPE
    install_packages "${PACKAGES[@]}"
    [[ $tv != yes ]] || install_packages "${TV_PACKAGES[@]}"
    make_accounts
    build
    turn_on_buses
    switch_over
    trap - EXIT HUP INT TERM PIPE
    install_command
    rm -f "$new/games.tar" "$new/settings.before"
    find "$PREFIX/versions" -mindepth 1 -maxdepth 1 ! -samefile "$new" -exec rm -rf {} +
    sync -f "$PREFIX"

    add_hotspot "$NAME" >/dev/null || echo "The hotspot could not be added. The rest works without it."
    run_doctor
    say "$("$COMMAND" --version) is installed and running."
    if [[ -e /run/reboot-required ]]; then
        echo "A reboot is needed, and the panel may stay dark until then: sudo reboot"
    elif [[ -z $old && $builder != root ]]; then
        echo "Log in again, so that $builder can use the games and the devices."
    fi
    # This comes last, since it takes over the console, where the installer may be running.
    if [[ $tv == yes ]]; then add_tv "$new/$TV.service"; else remove_tv; fi
}

uninstall() {
    remove_tv
    remove_service
    rm -rf "$PREFIX" "$COMMAND" "$MODULES" "/run/$NAME"
    if [[ $delete_games ]]; then
        rm -rf "$DATA"
        if id "$NAME" &>/dev/null; then userdel "$NAME"; fi
        if getent group "$NAME" >/dev/null; then groupdel "$NAME"; fi
        say "Farkle Pi and its games are removed."
    else
        say "Farkle Pi is removed. Any games are still in $DATA."
    fi
    remove_hotspot # This comes last, since the builder may be logged in through it.
}

wrong_usage() {
    usage >&2
    exit 2
}

read_options() {
    while (($#)); do
        case $1 in
        --uninstall) uninstalling=yes ;;
        --delete-games) delete_games=yes ;;
        --tv) tv=yes ;;
        --no-tv) tv=no ;;
        --board=* | --camera=* | --language=* | --country=*) set -- "$1" "${1%%=*}" "${1#*=}" "${@:2}" ;;
        --board | --camera | --language)
            [[ ${2:-} ]] || wrong_usage
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        --country)
            shift
            country=${1:-}
            [[ $country =~ ^[A-Za-z]{2}$ ]] || wrong_usage
            ;;
        -h | --help) usage && exit ;;
        *) wrong_usage ;;
        esac
        shift
    done
    board=${board,,} language=${language,,}
    if [[ $uninstalling ]]; then
        [[ -z $tv$country$board$camera$language ]] || wrong_usage
    else
        [[ -z $delete_games ]] || wrong_usage
    fi
}

main() {
    read_options "$@"
    ((EUID == 0)) || fail "Run this as root: sudo $0 $*"
    [[ -f $clone/systemd/farkle-pi.service ]] || fail "Run this from a whole clone of Farkle Pi."
    # shellcheck source=hardware/install/choices.sh
    source "$clone/hardware/install/choices.sh"
    # shellcheck source=hardware/install/hotspot.sh
    source "$clone/hardware/install/hotspot.sh"
    # shellcheck source=hardware/install/tv.sh
    source "$clone/hardware/install/tv.sh"
    cd / # the service's user may not enter the builder's home
    if [[ $uninstalling ]]; then
        take_lock
        uninstall
    else
        refuse_other_systems
        take_lock
        install_or_upgrade
    fi
}

main "$@"
