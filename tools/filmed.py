"""Films of drawn dice, and the cameras that can be made of them: a file, a stream and a browser."""

import socket
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from threading import Event, Thread

import cv2

from farkle_pi.sim.acts import Cube, Lay, dropped
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import to_jpeg

# The box answers to this name, and the browser is told that it means loopback. Unlike loopback's
# own address, a browser does not take it to be secure.
HOST_NAME = f"{socket.gethostname().lower()}.local"
CHROMIUM_SHOWS = 30  # Frames a second from a file of JPEGs, which cannot state its own rate.


class Shoot:
    """Makes a film, throw by throw, at 15 frames a second."""

    def __init__(self, size: tuple[int, int] = (640, 480), seed: int = 1) -> None:
        self._film = Film(seed, size)
        self._rng = Random(seed)
        self.frames: list[Array] = []
        self.rests: list[int] = []  # For each throw, the number of its first frame at rest.

    def wait(self, seconds: float) -> "Shoot":
        """Let the tray lie as it is."""
        self.frames += [self._film.frame] * round(seconds / FRAME)
        return self

    def place(self, *faces: int) -> "Shoot":
        """Have these dice lie in the tray from the next frame on, with no motion."""
        self._film.still(self._scattered(faces))
        return self

    def throw(self, *faces: int) -> "Shoot":
        """Empty the tray if need be, and throw these dice."""
        if self._film.dice:
            self.frames += self._film.frames(Lay((), 0))
            self.wait(0.6)
        self.frames += self._film.frames(Lay(self._scattered(faces), 0, thrown=True))
        self.rests.append(len(self.frames) - 1)
        return self

    def _scattered(self, faces: Iterable[int]) -> tuple[Cube, ...]:
        dice: list[Cube] = []
        for face in faces:
            dice.append(dropped(self._rng, face, dice))
        return tuple(dice)


def write_video(path: Path, frames: Sequence[Array]) -> Path:
    """Write an AVI file."""
    height, width = frames[0].shape[:2]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 1 / FRAME, (width, height))
    for frame in frames:
        video.write(frame)
    video.release()
    return path


def fake_camera_flags(path: Path, frames: Iterable[Array], rate: float = 1 / FRAME) -> list[str]:
    """Write the frames to `path`, and return the flags that make them Chromium's camera."""
    with path.open("wb") as file:
        last, jpeg = None, b""
        for frame in frames:
            if frame is not last:
                last, jpeg = frame, to_jpeg(frame)
            file.write(jpeg * round(CHROMIUM_SHOWS / rate))
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
        f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1",
        "--no-proxy-server",
    ]


@dataclass
class Stream:
    """A camera app on loopback. It sends `frame` over and over, and nothing while that is None."""

    frame: Array | None
    address: str = ""  # host and port
    connections: int = 0
    closing: Event = field(default_factory=Event)


@contextmanager
def streaming(frame: Array) -> Iterator[Stream]:
    """Serve MJPEG until the block ends."""
    stream = Stream(frame)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            stream.connections += 1
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(ConnectionError):
                while not stream.closing.is_set():
                    self._send(stream.frame)
                    time.sleep(FRAME)

        def _send(self, frame: Array | None) -> None:
            if frame is not None:
                jpeg = to_jpeg(frame)
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        stream.address = f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield stream
        finally:
            stream.closing.set()
            server.shutdown()
