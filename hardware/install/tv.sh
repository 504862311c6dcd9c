# shellcheck shell=bash
# The part of install.sh that shows the scoreboard on a screen on the HDMI port.

TV=farkle-pi-tv # the name of its service and of its user, who cannot read the games
TV_UNIT=/etc/systemd/system/$TV.service
TV_RULE=/etc/udev/rules.d/90-$TV.rules

has_tv() { [[ -f $TV_UNIT ]]; }

# add_tv UNIT_FILE
add_tv() {
    id "$TV" &>/dev/null ||
        useradd --system --user-group --home-dir "/run/$TV" --shell /usr/sbin/nologin "$TV"
    install -m 644 "$1" "$TV_UNIT"
    cat >"$TV_RULE" <<END
# A television's remote control counts as a mouse, whose arrow would stay on the scoreboard.
SUBSYSTEM=="input", ATTRS{name}=="vc4-hdmi*", ENV{LIBINPUT_IGNORE_DEVICE}="1"
END
    { udevadm control --reload && udevadm trigger --settle --subsystem-match=input; } ||
        echo "An arrow may stay on the television until the next reboot."
    systemctl daemon-reload
    systemctl enable --quiet "$TV"
    systemctl restart --no-block "$TV"
}

remove_tv() {
    has_tv || return 0
    systemctl disable --quiet --now "$TV" || true
    rm -f "$TV_UNIT" "$TV_RULE"
    systemctl daemon-reload
    systemctl reset-failed "$TV" 2>/dev/null || true
    systemctl start --no-block getty@tty1 || true # the login prompt, whose screen it had taken
    # Its login session takes a moment to end, and userdel would otherwise refuse.
    userdel --force "$TV" 2>/dev/null || true
}
