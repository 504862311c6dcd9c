"""One connection to an MQTT broker. It has no thread of its own, and keeps nothing for later."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from farkle_pi.support.errors import DeviceError

if TYPE_CHECKING:
    from paho.mqtt.client import Client
    from paho.mqtt.reasoncodes import ReasonCode

ANSWERS_WITHIN = 5.0  # seconds
KEEPALIVE = 30
PLAIN_PORT = 1883
TLS_PORT = 8883


@dataclass(frozen=True)
class BrokerAddress:
    """The parts of a broker's URL. The password is never shown, even by `repr`."""

    host: str
    port: int
    uses_tls: bool
    user: str
    password: str = field(repr=False)

    @classmethod
    def of(cls, url: str) -> "BrokerAddress":
        """The parts of `mqtt://user:password@host:port`, which the settings have checked."""
        scheme, _, rest = url.strip().partition("://")
        # The login is cut off first, so that a password may hold any character.
        login, _, server = rest.rpartition("@")
        user, _, password = login.partition(":")
        uses_tls = scheme.lower() == "mqtts"
        parts = urlsplit(f"//{server}")
        port = parts.port or (TLS_PORT if uses_tls else PLAIN_PORT)
        return cls(parts.hostname or "", port, uses_tls, unquote(user), unquote(password))

    def __str__(self) -> str:
        """The host and the port."""
        return f"{self.host}:{self.port}"


class Broker:
    """An open connection. Each method raises DeviceError if the broker has gone or is stalled."""

    def __init__(self, client: "Client", address: BrokerAddress) -> None:
        self._client = client
        self._address = address
        self._refusal = ""
        client.on_connect = lambda _client, _data, _flags, reason, _properties: self._note(reason)

    def retain(self, topic: str, payload: str) -> None:
        """Publish a message for the broker to keep, and wait until it says that it has."""
        message = self._client.publish(topic, payload, qos=1, retain=True)
        self.wait_for(lambda: not message.rc and message.is_published())

    def send(self, topic: str, payload: str) -> None:
        """Publish a message for those who are listening now. It is never sent again."""
        self._client.publish(topic, payload, qos=0)

    def listen(self, topic: str, heard: Callable[[bytes], None]) -> None:
        """Have `heard` called with each message on a topic, during any later call."""
        self._client.message_callback_add(
            topic, lambda _client, _data, got: heard(bytes(got.payload))
        )
        self._client.subscribe(topic)

    def exchange(self, wait: float = 0.0) -> None:
        """Send and receive whatever is due. The connection lasts only if this is called often."""
        failed = self._client.loop(wait)
        if self._refusal:
            raise DeviceError(f"The broker at {self._address} refuses the box: {self._refusal}")
        if failed:
            raise DeviceError(f"The broker at {self._address} closed the connection")

    def wait_for(self, has_answered: Callable[[], bool]) -> None:
        """Exchange messages until the broker has answered."""
        deadline = time.monotonic() + ANSWERS_WITHIN
        while not has_answered():
            if time.monotonic() > deadline:
                raise DeviceError(f"The broker at {self._address} does not answer")
            self.exchange(wait=0.1)

    def _note(self, reason: "ReasonCode") -> None:
        self._refusal = str(reason) if reason.is_failure else ""


@contextmanager
def connected(address: BrokerAddress, client_id: str, status_topic: str) -> Iterator[Broker]:
    """Connect to a broker. `status_topic` says `online` until the connection ends, for any reason.

    Raises:
        DeviceError: The broker cannot be reached, or refuses the login.
    """
    from paho.mqtt.client import Client
    from paho.mqtt.enums import CallbackAPIVersion

    client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
    client.will_set(status_topic, "offline", retain=True)
    if address.user:
        client.username_pw_set(address.user, address.password or None)
    if address.uses_tls:
        client.tls_set()
    broker = Broker(client, address)
    try:
        client.connect(address.host, address.port, KEEPALIVE)
    except OSError as error:
        raise DeviceError(f"The broker at {address}: {error.strerror or error}") from error
    try:
        broker.wait_for(client.is_connected)
        broker.retain(status_topic, "online")
        yield broker
        broker.retain(status_topic, "offline")  # After a clean end, the will is not sent.
        client.disconnect()
    finally:
        connection = client.socket()
        if connection:
            connection.close()
