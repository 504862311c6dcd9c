"""Helpers that use Farkle Pi from outside, as another program would."""

import json
import os
import subprocess
import time
from contextlib import contextmanager

import httpx2 as httpx

from tests.helpers import PROGRAM, ROOT

FORMAT_1 = ROOT / "fixtures/formats/9ebff01"
RULE_KEYS = """
    name dice target exact_target opening least_bank last_round third_farkle first_throw_farkle
    zero_floor single_one single_five three_ones triple four_of_a_kind five_of_a_kind six_of_a_kind
    straight low_run high_run three_pairs four_and_a_pair two_triples full_house six_of_nothing
    combinations add_to_sets prove_sets straight_try last_die_tries toxic_twos throw_hot_dice
    six_ones_win red_faces piggyback piggyback_hot_dice piggyback_needs_opening determinator
    farkle_gift card_bonus
"""
# The keys of these objects are data, such as players' names.
KEYED_BY_DATA = ("scores", "card")


def keys_in(value, path=""):
    """Every key in a JSON value, at any depth, as a path such as `dice[].face`."""
    found = set()
    if isinstance(value, list):
        for item in value:
            found |= keys_in(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{key}" if path else key
            found.add(inner)
            if key not in KEYED_BY_DATA:
                found |= keys_in(item, inner)
    return found


def assert_has_keys(keys, *replies):
    """The replies have, among them, each of these keys. Spaces separate the keys."""
    assert set(keys.split()) - set().union(*map(keys_in, replies)) == set()


def assert_holds(found, expected):
    """The two JSON values are equal, except that objects in `found` may have more keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key in KEYED_BY_DATA:
                assert found[key] == value
            else:
                assert_holds(found[key], value)
    elif isinstance(expected, list):
        for item, value in zip(found, expected, strict=True):
            assert_holds(item, value)
    else:
        assert found == expected


class Page:
    """A client of the routes of a running `farkle-pi play`."""

    def __init__(self, client, printed):
        self.client = client
        self.printed = printed  # the JSON lines of `play`, complete once it has stopped

    def get(self, route, **options):
        return self.client.get(route, **options).raise_for_status().json()

    def order(self, do, **values):
        """Post an order, and return the state that follows it."""
        step = self.get("state")["step"]
        reply = self.client.post("order", json={"do": do, "step": step, **values})
        assert (reply.status_code, reply.json().get("error")) == (200, None)
        return self.state_when(lambda state: state["step"] != step)

    def state_when(self, ready):
        deadline = time.monotonic() + 60
        while not ready(state := self.get("state")):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state


@contextmanager
def playing(folder, *flags):
    """Run `farkle-pi play` on a free port of this machine. Without `--demo` it has no camera."""
    camera = [] if "--demo" in flags else ["--camera", "999"]
    command = [PROGRAM, "play", "--json", "--port", "0", "--data-dir", folder, *camera, *flags]
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock"}
    printed = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            while not printed or printed[-1]["event"] != "page":
                printed.append(json.loads(process.stdout.readline()))
            address = f"{printed[-1]['url']}api"
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield Page(client, printed)
        finally:
            process.terminate()
            printed.extend(json.loads(line) for line in process.stdout)
    assert process.returncode == 0
