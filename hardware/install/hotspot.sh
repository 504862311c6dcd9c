# shellcheck shell=bash
# The part of install.sh that adds the box's own Wi-Fi network. It stays off until the menu starts it.

HOTSPOT=farkle-hotspot               # NetworkManager's name for the profile
HOTSPOT_FILE=/etc/farkle-pi-hotspot # the network's name and its password, a line each

# set_wifi_country CODE, or '' to ask for one if none is set. Wi-Fi stays off until there is one.
set_wifi_country() {
    local country=$1
    if [[ -z $country ]]; then
        [[ ! $(raspi-config nonint get_wifi_country 2>/dev/null) =~ ^[A-Z]{2}$ ]] || return 0
        [[ ! -t 0 ]] || read -r -p "Wi-Fi needs your country's code, such as GB or US: " country || true
    fi
    if [[ $country =~ ^[A-Za-z]{2}$ ]] && raspi-config nonint do_wifi_country "${country^^}"; then
        return 0
    fi
    echo "No Wi-Fi country is set, so the hotspot will not start. Run this again with --country CODE."
}

# Ten characters fit beside the QR code on the small panel. Those that look alike are left out.
new_hotspot_password() {
    python3 -I -c 'import secrets
print("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10)))'
}

# add_hotspot GROUP, whose members may read the password. An upgrade keeps the password.
add_hotspot() {
    local network password
    if [[ ! -s $HOTSPOT_FILE ]]; then
        password=$(new_hotspot_password) &&
            install -m 640 -g "$1" /dev/null "$HOTSPOT_FILE" &&
            printf '%s\n' Farkle "$password" >"$HOTSPOT_FILE" || return
    fi
    { read -r network && read -r password; } <<<"$(tr -d '\r' <"$HOTSPOT_FILE")" || return
    if nmcli connection show "$HOTSPOT" &>/dev/null; then
        nmcli connection modify "$HOTSPOT" ssid "$network" wifi-sec.psk "$password"
    else
        # Protected management frames (pmf) stop some Pi radios from being an access point.
        nmcli connection add type wifi con-name "$HOTSPOT" ifname wlan0 autoconnect no \
            ssid "$network" mode ap wifi.band bg ipv4.method shared ipv4.addresses 10.42.0.1/24 \
            wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp \
            wifi-sec.pmf disable wifi-sec.psk "$password"
    fi
}

remove_hotspot() {
    rm -f "$HOTSPOT_FILE"
    nmcli connection delete "$HOTSPOT" &>/dev/null || true
}
