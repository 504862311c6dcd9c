"""A phone and a house's Wi-Fi, each with a simulated radio and its own network in the guest."""

import json
from shlex import quote
from typing import Any

from checks.emulated_pi.guest import Guest

LEASE_SCRIPT = """#!/bin/sh
[ "$1" != bound ] || { ip address flush dev wlan1; ip address add "$ip/24" dev wlan1; }"""


def _start_radio(guest: Guest, name: str, number: int, network: str) -> None:
    guest.run(
        f"""if [ -e /run/{name}.pid ]; then kill "$(cat /run/{name}.pid)"; sleep 1
        else ip netns add {name}; iw phy phy{number} set netns name {name}; fi
        echo {quote(network)} >/run/{name}.conf
        ip netns exec {name} wpa_supplicant -B -iwlan{number} -c/run/{name}.conf \
            -P/run/{name}.pid"""
    )


def _network(name: str, password: str, *more: str) -> str:
    lines = [f"ssid={name.encode().hex()}", f'psk="{password}"', "key_mgmt=WPA-PSK", "proto=RSN"]
    return "\n".join(["network={", *lines, "pairwise=CCMP", *more, "}"])


def start_house_wifi(guest: Guest, name: str, password: str) -> None:
    """A router that gives out addresses in 192.168.7.0/24, and leads nowhere."""
    _start_radio(guest, "house", 2, _network(name, password, "mode=2", "frequency=2437"))
    guest.run(
        """ip -n house address add 192.168.7.1/24 dev wlan2
        ip netns exec house dnsmasq --port=0 --leasefile-ro --no-ping --pid-file=/run/router.pid \
            --dhcp-range=192.168.7.10,192.168.7.50"""
    )


class Phone:
    """It has its own cookies, and reaches the box only by radio."""

    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._page = ""

    def join(self, name: str, password: str) -> None:
        """Return once it has an address there."""
        _start_radio(self._guest, "phone", 1, _network(name, password))
        self._guest.run(
            f"""echo {quote(LEASE_SCRIPT)} >/etc/lease; chmod +x /etc/lease
            ip netns exec phone busybox udhcpc -nq -t 20 -T 2 -i wlan1 -s /etc/lease"""
        )

    def scan(self, link: str) -> None:
        """Pair, by the link in a pairing code."""
        self._page, _, pin = link.partition("#")
        self.ask("pair", {"pin": pin})

    def ask(self, route: str, body: object = None) -> Any:
        """Get a route's JSON, or with a `body` post to it."""
        curl = "ip netns exec phone curl -sS --fail-with-body -m 200 -b /run/jar -c /run/jar"
        command = f"{curl} {self._page}api/{route}"
        if body is not None:
            command = f"echo {quote(json.dumps(body))} | {command} -d @-"
        return json.loads(self._guest.run(command))
