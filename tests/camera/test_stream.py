"""Cameras by URL, each as a stand-in on loopback."""

import base64
import logging
import re
import socket
import ssl
import struct
import threading
import time
import traceback
from contextlib import contextmanager, suppress
from hashlib import md5
from http.client import parse_headers
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import chain, repeat
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.request import parse_http_list, parse_keqv_list

import av
import numpy as np
import pytest

from farkle_pi.camera import http_camera, pace
from farkle_pi.camera.cameras import open_camera
from farkle_pi.camera.stream_url import StreamUrl
from farkle_pi.support.errors import DeviceError
from farkle_pi.vision.pictures import to_jpeg
from farkle_pi.web.certificate import certificate_for

WIDE, TALL = np.full((120, 160, 3), 60, np.uint8), np.full((160, 120, 3), 200, np.uint8)
MIXED = "multipart/x-mixed-replace; boundary="


@contextmanager
def camera(answer, certificate=None):
    """Serve each request with `answer`, and give the host and the requests' headers."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.headers)
            with suppress(OSError):
                answer(self)

        def begin(self, kind, status=200, **headers):
            self.send_response(status)
            for name, value in {"Content_Type": kind, **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


def snapshot(request, kind="image/jpeg"):
    request.begin(kind, Content_Length=len(to_jpeg(WIDE)))
    request.wfile.write(to_jpeg(WIDE))


def mjpeg(jpegs, declared="frame", head="--frame\r\nContent-Length: {}\r\n\r\n"):
    def answer(request):
        request.begin(MIXED + declared)
        for jpeg in jpegs:
            request.wfile.write(head.format(len(jpeg)).encode() + jpeg + b"\r\n")
            time.sleep(0.01)

    return answer


def shapes(url, count):
    with open_camera(url) as capture:
        return [capture().shape for _ in range(count)]


def failure(url):
    """The message, which with all that would be logged must not show a password."""
    with pytest.raises(DeviceError) as raised:
        shapes(url, 1000)
    assert "s3c" + "ret" not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"declared": "--frame"},
        {"declared": '"frame"', "head": "\r\n--frame\r\nContent-Type: image/jpeg\r\n\r\n"},
        {"head": "--frame\ncontent-length:{}\nX-Timestamp: 1.5\n\n"},
    ],
)
def test_a_stream_goes_on_past_a_damaged_frame_and_when_it_turns_upright(form):
    jpegs = chain([to_jpeg(TALL)[:-300], b"junk", to_jpeg(WIDE)], repeat(to_jpeg(TALL)))
    with camera(mjpeg(jpegs, **form)) as (host, asked):
        assert shapes(f"http://{host}", 3) == [WIDE.shape, TALL.shape, TALL.shape]
    assert len(asked) == 1


@pytest.mark.parametrize("kind", ["image/jpeg", "application/octet-stream"])
def test_a_camera_that_gives_one_picture_is_asked_again_and_again(kind):
    with camera(lambda request: snapshot(request, kind)) as (host, asked):
        assert shapes(f"http://{host}/shot.jpg", 3) == [WIDE.shape] * 3
    assert len(asked) == 3


def h264(*pictures):
    """An MPEG transport stream, with a second of each picture."""
    file = BytesIO()
    for picture in pictures:
        with av.open(file, "w", "mpegts") as video:
            stream = video.add_stream("h264", 15, {"preset": "ultrafast", "tune": "zerolatency"})
            stream.height, stream.width = picture.shape[:2]
            for _ in range(15):
                video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
    return file.getvalue()


def test_other_video_is_played_too_and_may_turn_upright(monkeypatch):
    monkeypatch.setattr(pace.Pace, "early_by", 0)
    video = h264(WIDE, TALL)
    with camera(lambda ask: ask.begin("video/mp2t") or ask.wfile.write(video)) as (host, _):
        seen = shapes(f"http://{host}", 25)
    assert (seen[0], seen[-1]) == (WIDE.shape, TALL.shape)


class RtspCamera(StreamRequestHandler):
    """Wants a password, and then sends an MPEG transport stream in RTP packets, over TCP."""

    def handle(self):
        while line := self.rfile.readline():
            headers, status, body = parse_headers(self.rfile), "200 OK", ""
            extra = "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1"
            if headers["Authorization"] != f"Basic {base64.b64encode(b'ann:a#b?').decode()}":
                status, extra = "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"'
            elif line.startswith(b"DESCRIBE"):
                body = "v=0\r\nm=video 0 RTP/AVP 33\r\na=control:video\r\n"
            head = f"CSeq: {headers['CSeq']}\r\n{extra}\r\nContent-Length: {len(body)}"
            self.wfile.write(f"RTSP/1.0 {status}\r\n{head}\r\n\r\n{body}".encode())
            if line.startswith(b"PLAY"):
                video = h264(WIDE, WIDE, WIDE)
                for number, at in enumerate(range(0, len(video), 188)):
                    head = struct.pack(">cBHBBHII", b"$", 0, 200, 0x80, 33, number, 0, 1)
                    self.wfile.write(head + video[at : at + 188])


def test_an_rtsp_camera_plays_with_its_password_and_names_a_wrong_one():
    with ThreadingTCPServer(("127.0.0.1", 0), RtspCamera) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        host = f"127.0.0.1:{server.server_address[1]}"
        try:
            assert shapes(f"rtsp://ann:a#b?@{host}/live", 1) == [WIDE.shape]
            assert "refuses its user name or password" in failure(f"rtsp://ann:s3cret@{host}/live")
        finally:
            server.shutdown()


def basic(request, password):
    if request.headers["Authorization"] == f"Basic {base64.b64encode(password.encode()).decode()}":
        return snapshot(request)
    return request.begin("text/html", 401, WWW_Authenticate='Basic realm="camera"')


@pytest.mark.parametrize(
    "password", ["a#b", "a?b", "a/b", "a@b", "a:b", "12#4", "12?4", "a@b#c", "50%", "é [x"]
)
def test_a_password_works_as_it_is_written(password):
    with camera(lambda request: basic(request, f"ann:{password}")) as (host, _):
        assert shapes(f"http://ann:{password}@{host}/shot?size=2", 2) == [WIDE.shape] * 2


def test_a_password_works_with_percent_signs_too_and_a_wrong_one_is_named(caplog):
    caplog.set_level(logging.DEBUG)
    with camera(lambda request: basic(request, "ann:a#b")) as (host, _):
        assert shapes(f"http://ann:a%23b@{host}", 1)
        for url in (f"http://ann:s3cret#@{host}/?pwd=s3cret", f"http://{host}"):
            assert failure(url) == f"The stream at {host} refuses its user name or password"
    assert "s3cret" not in caplog.text


def test_a_camera_that_wants_a_digest_never_gets_the_password_itself():
    def digest(*parts):
        return md5(":".join(parts).encode()).hexdigest()

    def answer(request):
        told = parse_keqv_list(parse_http_list(request.headers.get("Authorization", "")[7:]))
        if told.get("response") == digest(digest("ann", "cam", "a#b"), "1", digest("GET", "/v")):
            return snapshot(request)
        return request.begin("text/html", 401, WWW_Authenticate='Digest realm="cam", nonce="1"')

    with camera(answer) as (host, asked):
        assert len(shapes(f"http://ann:a#b@{host}/v", 7)) == 7
    assert not [each for each in asked if "Basic" in each.get("Authorization", "")]


@pytest.mark.parametrize(
    ("url", "host", "password", "rest"),
    [
        ("http://cam:81/v?mail=a@b.org", "cam:81", "", "/v?mail=a@b.org"),
        ("http://ann:x@cam/v?mail=a@b.org", "cam", "x", "/v?mail=a@b.org"),
        ("http://cam/v?pwd=a#b", "cam", "", "/v?pwd=a%23b"),
        ("rtsp://ann:a?b#c@[::1]:554/live#trust=AB", "[::1]:554", "a?b#c", "/live"),
    ],
)
def test_a_url_is_taken_apart_as_it_was_meant(url, host, password, rest):
    parts = StreamUrl.parse(url)
    assert (parts.host, parts.password, parts.rest) == (host, password, rest)


def test_a_self_signed_camera_is_sent_nothing_until_its_certificate_is_trusted(tmp_path):
    certificate = certificate_for("127.0.0.1", tmp_path)
    with camera(lambda request: basic(request, "ann:s3cret"), certificate) as (host, asked):
        url = f"https://ann:s3cret@{host}/shot"
        (ending,) = re.findall(r"certificate that is not trusted.* (#\S+)$", failure(url))
        assert "another certificate" in failure(f"{url}#trust={'0' * 32}")
        assert not asked
        assert shapes(url + ending, 2) == [WIDE.shape] * 2


@pytest.mark.parametrize(
    ("scheme", "answer", "words"),
    [
        ("http", lambda request: request.begin("text/html"), "sends no video"),
        ("http", lambda request: request.begin("text/html", 404), "error 404"),
        ("http", lambda request: request.begin("text/plain", 302, Location="file:///x"), "302"),
        ("http", lambda ask: ask.begin("text/plain") or ask.wfile.write(b"Hello"), "no video"),
        ("http", mjpeg([to_jpeg(WIDE)] * 2), "has stalled"),
        ("https", snapshot, "does not speak https"),
    ],
)
def test_each_failure_is_named(scheme, answer, words):
    with camera(answer) as (host, _):
        assert words in failure(f"{scheme}://ann:s3cret@{host}/v?pwd=s3cret")


def test_a_stream_that_falls_silent_has_stalled(monkeypatch):
    monkeypatch.setattr(http_camera, "STALLS_AFTER", 0.3)
    answer = mjpeg([to_jpeg(WIDE)])
    with camera(lambda request: answer(request) or request.rfile.read()) as (host, _):
        assert "has stalled" in failure(f"http://{host}")


@pytest.mark.parametrize("scheme", ["http", "https", "rtsp"])
def test_a_camera_that_is_off_is_named_by_its_host(scheme):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert failure(f"{scheme}://ann:s3cret?@{host}").startswith(
            f"The stream at {host} does not"
        )


def test_a_die_that_comes_to_a_quiet_table_is_in_the_very_next_frame(monkeypatch):
    monkeypatch.setattr(pace.Pace, "is_quiet", True)
    monkeypatch.setattr(pace.Pace, "early_by", 0)
    with_a_die = WIDE.copy()
    with_a_die[20:36, 20:36] = 120
    answer = mjpeg([to_jpeg(frame) for frame in (WIDE, WIDE, with_a_die)])
    with camera(answer) as (host, _), open_camera(f"http://{host}") as capture:
        assert [capture()[28, 28, 0] > 100 for _ in range(3)] == [False, False, True]


def test_a_quiet_table_is_looked_at_seldom_until_one_die_comes():
    now, rng = 0.0, np.random.default_rng(0)
    paced, table = pace.Pace(15, lambda: now), np.full((720, 1280, 3), 90, np.uint8)
    for now in (0.0, pace.QUIET_AFTER + 1):  # noqa: B007
        paced.took(table + rng.integers(0, 12, table.shape, np.uint8))
    assert paced.early_by == pytest.approx(pace.QUIET_GAP)
    table[300:324, 600:624] = 160
    paced.took(table + 5)
    assert paced.early_by < 1 / 15
