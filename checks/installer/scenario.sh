#!/usr/bin/env bash
# Installs, upgrades and removes it, with what must then hold. Runs inside the throwaway root.
# The devices, the radio and powering off are left to checks/emulated_pi.
set -euo pipefail
bash /check/stand-ins.sh

clone=/home/ann/farkle-pi
data=/var/lib/farkle-pi
out=/check/out
touch $out

# holds CLAIM COMMAND...
holds() {
    if "${@:2}"; then
        echo "ok: $1"
    else
        echo "NOT OK: $1"
        tail -n 40 $out
        journalctl --unit farkle-pi --lines 20 --no-pager
        exit 1
    fi
}
not() { ! "$@"; }
said() { grep -qF -- "$1" $out; }
same() { [[ $1 == "$2" ]] || { echo "'$1' is not '$2'" && false; }; }
as_ann() { runuser --login ann --command "$1"; }
installer() {
    nsenter --net=/check/net setpriv --bounding-set -net_admin \
        runuser --login ann --command "cd $clone && sudo hardware/install.sh $*" >$out 2>&1
}
refused() { not installer "${@:2}" && said "$1"; }
service() { systemctl show --value --property "$1" farkle-pi; }
running() { systemctl is-active --quiet farkle-pi; }
listing() { find "$@" -printf '%p %u %s %T@\n' | sort | md5sum; }

# fresh_clone VERSION
fresh_clone() {
    rm -rf $clone
    as_ann "mkdir $clone && tar -C $clone -xf /check/clone.tar"
    as_ann "sed -i 's/^version = .*/version = \"$1\"/' $clone/pyproject.toml"
}

# Puts a line of Python where only the service will run it.
in_service() {
    printf 'import os\nif "NOTIFY_SOCKET" in os.environ:\n    %s\n' "$1" \
        >>$clone/farkle_pi/__init__.py
}

games() {
    as_ann "python3 -c \"import sqlite3
games = sqlite3.connect('file:$data/games.sqlite?mode=ro', uri=True)
print(games.execute('SELECT id, start, scores FROM games').fetchall())\""
}

# runs_version VERSION: the process itself, not only the link, and with the games it had.
runs_version() {
    running && same "$(as_ann 'farkle-pi --version')" "farkle-pi $1" &&
        grep -qF "$(readlink /opt/farkle-pi/current)/" "/proc/$(service MainPID)/cmdline" &&
        same "$(find /opt/farkle-pi/versions -mindepth 1 -maxdepth 1 | wc -l)" 1 &&
        same "$(games)" "$saved"
}

# Runs a command under the installed unit's own user and restrictions.
sandboxed() {
    sed -E "/^(Restart|Watchdog|RuntimeDirectory|WorkingDirectory)/d
        s/^Type=.*/Type=oneshot/; s|^ExecStart=.*|ExecStart=$*\nStandardOutput=append:$out|" \
        /etc/systemd/system/farkle-pi.service >/run/systemd/system/sandboxed.service
    systemctl daemon-reload && systemctl start sandboxed 2>>$out
}
denied() { : >$out && not sandboxed "${@:2}" && said "$1"; }

echo "-- Other systems"
fresh_clone 1.0
before=$(listing /etc /opt /boot /var/lib)
echo armhf >/check/architecture
holds "32 bits are refused" refused "armhf, not arm64"
echo arm64 >/check/architecture
cp -p /usr/lib/os-release /check/os-release
sed -i 's/^VERSION_CODENAME=.*/VERSION_CODENAME=bullseye/' /usr/lib/os-release
holds "Bullseye is refused" refused "not bullseye"
mv /check/os-release /usr/lib/os-release
mv /usr/bin/raspi-config /check
holds "plain Debian is refused" refused "no raspi-config"
mv /check/raspi-config /usr/bin
holds "and nothing changed" same "$(listing /etc /opt /boot /var/lib)" "$before"

echo "-- First install"
before=$(listing $clone)
holds "it succeeds" installer
sed -n '/import together/,$s/^/    /p' $out
holds "it asks for a reboot" said "A reboot is needed"
holds "the clone is untouched" same "$(listing $clone)" "$before"
holds "the service is ready, and has outlived its watchdog" \
    same "$(service SubState) $(service NRestarts) $(service WatchdogUSec)" "running 0 30s"
holds "it starts at boot" systemctl is-enabled --quiet farkle-pi
numpy='import numpy; print(numpy.__version__, numpy.__file__)'
holds "numpy is apt's" same "$(/opt/farkle-pi/current/bin/python -c "$numpy")" "$(python3 -c "$numpy")"
holds "I2C is at 400 kHz on every model" \
    grep -qzP '\n\[all\]\n[^[]*i2c_arm=on\n[^[]*i2c_arm_baudrate=400000\n' /boot/firmware/config.txt
holds "both folders are shared" same "$(stat -c '%a %G' $data /run/farkle-pi | uniq)" "2770 farkle-pi"
holds "ann is in the groups" \
    same "$(id -nG ann | tr ' ' '\n' | sort | xargs)" "ann audio farkle-pi gpio i2c spi video"
boot_config=$(</boot/firmware/config.txt)
password=$(runuser -u farkle-pi -- tail -n 1 /etc/farkle-pi-hotspot)
holds "the service can read the hotspot's password" grep -q "psk $password\$" /check/profile
holds "other users cannot" not runuser -u nobody -- test -r /etc/farkle-pi-hotspot
holds "it says that Wi-Fi has no country" said "No Wi-Fi country is set"
holds "there is no television unless it is asked for" not test -e /usr/bin/cage

echo "-- The builder's login"
as_ann 'farkle-pi doctor --json' >$out 2>&1 || true
holds "the doctor runs" grep -q '^{.*camera' $out
holds "ann reads the service's status" as_ann 'test -r /run/farkle-pi/status.json'
systemctl stop farkle-pi
as_ann 'timeout 10 farkle-pi play --players Cat,Dan' >$out 2>&1 || true
saved=$(games)
holds "with the service stopped, ann starts a game and reads it" grep -q Cat <<<"$saved"
holds "and can leave its status" not said "Permission denied"
holds "the service then starts" systemctl start farkle-pi
holds "and can write all that she left" \
    same "$(runuser -u farkle-pi -- find $data ! -writable)" ""
holds "ann reads the games while it runs" runs_version 1.0

echo "-- The service's restrictions"
holds "it can speak" sandboxed espeak-ng -w /tmp/speech.wav farkle
mkdir -m 777 /srv/open
holds "it can make the namespaces that libcamera may need" sandboxed unshare --user --net true
holds "it cannot write outside its folders" denied Read-only touch /srv/open/file
holds "it cannot stop other services" denied "Access denied" systemctl stop systemd-logind
holds "it cannot reboot" denied "Access denied" systemctl reboot

echo "-- Upgrade"
fresh_clone 2.0
rm /run/reboot-required
holds "it succeeds" installer --tv --country gb --board pirate-audio --language de
settings=$(<$data/settings.toml)
holds "the board and the language are saved, and the camera is kept" \
    same "$(grep -cE '"(pirate-audio|de|pi)"' <<<"$settings")" 3
holds "the country is set" same "$(</check/country)" GB
holds "the hotspot keeps its password" grep -q "psk $password\$" /check/profile
holds "the television starts at boot" systemctl is-enabled --quiet farkle-pi-tv
holds "its user gets the page with no pairing" \
    runuser -u farkle-pi-tv -- curl --silent --fail --output /dev/null http://localhost:8080/tv
holds "and cannot read the games' folder" not runuser -u farkle-pi-tv -- test -r $data
holds "the new version runs, with the games" runs_version 2.0
holds "config.txt is as it was" same "$(</boot/firmware/config.txt)" "$boot_config"
holds "it asks for no reboot" not said "A reboot is needed"

echo "-- Failed upgrades"
process=$(service MainPID)
fresh_clone 3.0
sed -i 's/"numpy>=[^"]*"/"numpy<1"/' $clone/pyproject.toml
holds "pip fails" refused "pip could not"
fresh_clone 3.0
echo 'raise ImportError' >>$clone/farkle_pi/app.py
holds "the new version does not import" refused "does not import"
holds "the old one never stopped" same "$(service MainPID)" "$process"
holds "and is still installed" runs_version 2.0

fresh_clone 3.0
in_service "open('$data/games.sqlite', 'w').write('a newer format'); os._exit(1)"
echo '# a newer unit' >>$clone/systemd/farkle-pi.service
holds "the new service converts the games, and dies" refused "did not stay up" --language fr
holds "the settings are as they were" same "$(<$data/settings.toml)" "$settings"
holds "the old one is back, with the games" runs_version 2.0
holds "and with its own unit" not grep -q 'a newer unit' /etc/systemd/system/farkle-pi.service

fresh_clone 3.0
in_service "import socket, time; socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(\
b'READY=1', os.environ['NOTIFY_SOCKET']); time.sleep(999)"
holds "the new service reports ready, and hangs" refused "did not stay up"
holds "the watchdog caught it" grep -q 'Watchdog timeout' <(journalctl --unit farkle-pi)
holds "the old one is back, with the games" runs_version 2.0

echo "-- Uninstall"
holds "it succeeds" installer --uninstall
holds "the service is stopped" not running
holds "nothing of it is left" same "$(find /opt /usr/local /etc -name '*farkle-pi*')" ""
holds "nor is the hotspot" not test -e /check/profile
holds "nor the television's user" not grep -q farkle-pi-tv /etc/passwd
holds "the games are kept" same "$(games)" "$saved"
fresh_clone 4.0
holds "a new install succeeds" installer
holds "and finds the games" runs_version 4.0
holds "--delete-games succeeds" installer --uninstall --delete-games
holds "the games are gone" test ! -e $data
holds "so are the user and the group" not grep -q farkle-pi /etc/passwd /etc/group

touch /check/passed
