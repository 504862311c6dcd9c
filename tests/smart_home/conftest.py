"""A real broker and a recording light, both on this machine's loopback address."""

import json
import os
import shutil
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.smart_home.home import free_port, until


class Mosquitto:
    def __init__(self, folder):
        self.program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self.program:
            pytest.skip("it needs a broker: sudo apt install mosquitto")
        self.folder = folder
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.process = None
        self.clients = []

    def start(self, login=None):
        lines = [f"listener {self.port} 127.0.0.1", f"allow_anonymous {str(not login).lower()}"]
        if os.getuid() == 0:
            lines.append("user root")  # Any other could not read the test's folder.
        if login:
            passwords = self.folder / "passwords"
            subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, *login], check=True)
            lines.append(f"password_file {passwords}")
        (self.folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")
        command = [self.program, "-c", self.folder / "mosquitto.conf"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(self.is_listening)
        return self

    def is_listening(self):
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", self.port)) == 0

    def subscriber(self, login=None):
        """A client that has subscribed to everything. Its messages are in `heard`."""
        client = Client(CallbackAPIVersion.VERSION2)
        client.heard = []
        subscribed = threading.Event()
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _client, _data, message: client.heard.append(message)
        if login:
            client.username_pw_set(*login)
        client.connect("127.0.0.1", self.port)
        client.loop_start()
        self.clients.append(client)
        assert subscribed.wait(60)
        return client

    def stop(self):
        for client in self.clients:
            client.disconnect()
        if self.process:
            self.process.kill()
            self.process.wait()


@pytest.fixture
def broker(tmp_path):
    mosquitto = Mosquitto(tmp_path)
    yield mosquitto
    mosquitto.stop()


class Wled(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Content-Type"], body))
        self.server.may_answer.wait(60)
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def light():
    with ThreadingHTTPServer(("127.0.0.1", 0), Wled) as server:
        server.requests = []
        server.status = 200
        server.may_answer = threading.Event()
        server.may_answer.set()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.presets = lambda: [body["ps"] for _, _, body in server.requests]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()
