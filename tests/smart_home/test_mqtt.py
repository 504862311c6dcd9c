import json
import logging
import re
import signal
import subprocess
import time
from urllib.parse import quote

import pytest

from farkle_pi import InvalidInputError
from farkle_pi.smart_home import broker as broker_worker
from farkle_pi.smart_home.mqtt import BrokerAddress
from farkle_pi.store.settings_store import read_settings
from tests.helpers import PROGRAM, ROOT
from tests.promises.outside import playing
from tests.smart_home.home import events, home, payloads, until

STATUS = "farkle-pi/den/status"
STATE = "farkle-pi/den/state"


def retained(broker):
    """What the broker gives to a client that comes now, as Home Assistant does when it starts."""
    late = broker.subscriber()
    late.publish("end", "")
    until(lambda: any(message.topic == "end" for message in late.heard))
    return {message.topic: message.payload.decode() for message in late.heard if message.retain}


def test_play_publishes_what_it_prints_and_lights_the_light(broker, light, data_dir):
    subscriber = broker.start().subscriber()
    manual = (ROOT / "docs/smart-home.md").read_text("utf-8")
    settings = "".join(re.findall(r"```toml\n(.*?)```", manual, re.S))
    settings = re.sub(r'mqtt://[^"]*', broker.url, settings).replace("http://wled.local", light.url)
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text(f"roll_off = false\n{settings}")
    with playing(data_dir, "--players", "Ann,Bob") as page:
        until(lambda: payloads(subscriber, STATE))
        page.order("dice", faces=[2, 3, 4, 5, 5, 5])
        page.order("tap", button="BANK")
        until(lambda: light.requests and "bank" in str(events(subscriber)))
    until(lambda: payloads(subscriber, STATUS) == ["online", "offline"])
    printed = [line for line in page.printed if "event_type" in line][1:]
    assert [line.pop("event") for line in printed] == ["throw", "banked", "turn"]
    assert printed == events(subscriber)[-3:]
    assert printed[1] == json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1])
    until(lambda: 2 in light.presets())


def test_home_assistant_can_discover_the_events_and_each_score(broker):
    subscriber = broker.start().subscriber()
    players = ["Zoë", "李", "{{ 7 }}+#/"]
    with home(players, mqtt=broker.url) as box:
        box.do("points 350")
        until(lambda: "350" in str(payloads(subscriber, STATE)))
        kept = retained(broker)
        assert (kept[STATUS], "farkle-pi/den/event" in kept) == ("online", False)
        configs = {t: json.loads(p) for t, p in kept.items() if t.startswith("homeassistant/")}
        for topic, config in configs.items():
            assert re.fullmatch(r"homeassistant/(event|sensor)/[\w-]+/config", topic, re.ASCII)
            assert config["availability_topic"] == STATUS
            assert config["device"]["identifiers"] == ["farkle-pi-den"]
        assert len({config["unique_id"] for config in configs.values()}) == 5
        by_name = {config["name"]: config for config in configs.values()}
        assert {"throw", "bank", "farkle", "hot_dice", "turn", "win"} < set(
            by_name["Game"]["event_types"]
        )
        for player, score in zip(players, (350, 0, 0), strict=True):
            sensor = by_name[f"{player} score"]
            key = re.fullmatch(r"{{ value_json.sensors.get\('(\w+)'\) }}", sensor["value_template"])
            assert json.loads(kept[sensor["state_topic"]])["sensors"][key[1]] == score

        game_config = "homeassistant/event/farkle-pi-den-game/config"
        subscriber.publish("homeassistant/status", "online")
        until(lambda: len(payloads(subscriber, game_config)) == 2)
    assert retained(broker)[STATUS] == "offline"


def test_what_happened_while_the_broker_was_away_is_not_delivered(broker):
    with home(mqtt=broker.url) as box:
        until(lambda: "refused" in str(box.faults))
        box.do("points 100")
        subscriber = broker.start().subscriber()
        until(lambda: payloads(subscriber, STATE) and not box.faults["broker"])
        assert json.loads(payloads(subscriber, STATE)[-1])["scores"] == {"Ann": 100, "Bob": 0}
        box.do("points 200")
        until(lambda: len(events(subscriber)) >= 2)
        assert [(e["event_type"], e["points"]) for e in events(subscriber)] == [
            ("bank", 200),
            ("turn", 0),
        ]
        broker.stop()
        until(lambda: box.faults["broker"])
        subscriber = broker.start().subscriber()
        until(lambda: payloads(subscriber, "homeassistant/event/farkle-pi-den-game/config"))


def test_a_stalled_broker_holds_up_nothing_and_gets_no_old_events(broker, monkeypatch):
    subscriber = broker.start().subscriber()
    with home(mqtt=broker.url) as box:
        until(lambda: payloads(subscriber, STATE))
        broker.process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(broker_worker, "LATEST_DELIVERY", 0.2)
            for _ in range(200):
                box.do("points 0")
        time.sleep(0.3)
        broker.process.send_signal(signal.SIGCONT)
        until(lambda: len(payloads(subscriber, STATE)) > 1 and not box.faults.get("broker"))
        box.do("points 50")
        until(lambda: len(events(subscriber)) >= 2)
    assert [event["event_type"] for event in events(subscriber)] == ["bank", "turn"]


def test_a_box_that_is_killed_goes_offline(broker, data_dir):
    subscriber = broker.start().subscriber()
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text(f'mqtt = "{broker.url}"\nmqtt_name = "den"')
    command = [PROGRAM, "play", "--demo", "--port", "0"]  # The demo uses the real broker too.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as play:
        try:
            until(lambda: payloads(subscriber, STATUS))
        finally:
            play.kill()
    until(lambda: payloads(subscriber, STATUS) == ["online", "offline"])


def test_a_password_is_used_and_never_logged(broker, caplog):
    caplog.set_level(logging.DEBUG)
    login = ("ann", "Secret/#?@:1")
    subscriber = broker.start(login).subscriber(login)
    for password in (login[1], quote(login[1], safe="")):
        with home(mqtt=broker.url.replace("//", f"//ann:{password}@")) as box:
            box.do("points 50")
            until(lambda: payloads(subscriber, STATUS)[-1:] == ["online"])
        until(lambda: payloads(subscriber, STATUS)[-1:] == ["offline"])
    with home(mqtt=broker.url.replace("//", "//ann:Secret-and-wrong@")) as box:
        until(lambda: box.faults)
    assert "refuses the box: Not authorized" in box.faults["broker"]
    assert "Traceback" in caplog.text
    assert "Secret" not in caplog.text + str(box.faults)


@pytest.mark.parametrize(
    "line",
    [
        'mqtt = "mqtt://ann:Secret"',
        'mqtt = "ann:Secret@host"',
        'mqtt = ["mqtt://ann:Secret@host"]',
        "mqtt = mqtt://ann:Secret@host",
        'wled = "http://ann:Secret@host"',
    ],
)
def test_a_mistake_in_a_url_is_refused_without_its_password(line, tmp_path):
    (tmp_path / "settings.toml").write_text(line)
    with pytest.raises(InvalidInputError) as refused:
        read_settings(tmp_path / "settings.toml")
    assert "secret" not in str(refused.value).lower()


@pytest.mark.parametrize(
    ("url", "server", "uses_tls"),
    [
        ("mqtt://ha.local", "ha.local:1883", False),
        (" MQTTS://ann:Secret@ha.local/ ", "ha.local:8883", True),
        ("mqtt://[::1]:99", "::1:99", False),
    ],
)
def test_urls_as_people_write_them(url, server, uses_tls, tmp_path):
    (tmp_path / "settings.toml").write_text(f'mqtt = "{url}"')
    address = BrokerAddress.of(read_settings(tmp_path / "settings.toml").mqtt)
    assert (str(address), address.uses_tls) == (server, uses_tls)
    assert address.password == ("Secret" if uses_tls else "")
    assert "Secret" not in repr(address)
