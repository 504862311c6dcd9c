"""A camera by URL: MJPEG, one picture for each request, or any video that FFmpeg plays."""

import logging
import ssl
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPResponse
from types import SimpleNamespace
from typing import TYPE_CHECKING, TypeAlias
from urllib.error import HTTPError, URLError

from farkle_pi.camera import http_camera
from farkle_pi.camera.http_camera import OPENS_WITHIN, STALLS_AFTER, OtherCertificateError
from farkle_pi.camera.pace import Pace, differ
from farkle_pi.camera.sources import STREAM_SCHEMES, name_of
from farkle_pi.camera.stream_url import StreamUrl
from farkle_pi.support.errors import DeviceError, PictureError
from farkle_pi.support.words import _
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import PIXELS_OF_A_FRAME, open_frame

if TYPE_CHECKING:
    from av import VideoFrame, VideoStream
    from av.container import InputContainer

# Frames as they arrive. Each is decoded only if it is called.
Arrivals: TypeAlias = Generator[Callable[[], Array], None, None]

KEY_FRAME_WITHIN = 8.0  # seconds
OLDEST_FRAME = 1.0

log = logging.getLogger(__name__)


class _NoVideoError(Exception):
    """The address answers, but with something else."""


class _Jpegs:
    """Decodes JPEGs. At a quiet table, a rough look shows that the last frame will still do."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._last: tuple[float, Array, Array] | None = None  # its time, its rough look, itself

    def decoded(self, jpeg: bytes) -> Array:
        if not self._pace.is_quiet:
            self._last = None
            return open_frame(jpeg)
        now, rough = time.monotonic(), open_frame(jpeg, rough=True)
        if not self._last or now - self._last[0] > OLDEST_FRAME or differ(rough, self._last[1]):
            self._last = (now, rough, open_frame(jpeg))
        return self._last[2]


@contextmanager
def open_stream(address: str, frames_a_second: int) -> Iterator[Callable[[], Array]]:
    """Give a function that waits for the next frame, or raises DeviceError with the cause."""
    url = StreamUrl.parse(address)
    if not url or url.scheme not in STREAM_SCHEMES:
        raise DeviceError(
            _("A camera's URL starts with http://, https:// or rtsp://, and its host")
        )
    pace, has_worked = Pace(frames_a_second), False
    arrivals = _video(url.with_login) if url.scheme == "rtsp" else _over_http(url, pace)

    def capture() -> Array:
        nonlocal has_worked
        try:
            frame = _next_wanted(arrivals, pace)
        except Exception as error:  # Its own text may hold the URL, so that is never logged.
            log.debug("The stream failed with %s", type(error).__name__)
            raise DeviceError(_in_words(error, url, name_of(address), has_worked)) from None
        has_worked = True
        return frame

    with closing(arrivals):
        yield capture


def _next_wanted(arrivals: Arrivals, pace: Pace) -> Array:
    """Takes every frame, so that none goes stale in a buffer, but decodes only those needed."""
    gives_up_at = time.monotonic() + STALLS_AFTER
    for decode in arrivals:
        if not pace.early_by:
            try:
                return pace.took(decode())
            except PictureError:
                if time.monotonic() > gives_up_at:
                    raise
                log.debug("A damaged frame is skipped", exc_info=True)
    raise EOFError


def _over_http(url: StreamUrl, pace: Pace) -> Arrivals:
    camera, jpegs = http_camera.HttpCamera(url), _Jpegs(pace)
    while True:
        with camera.ask() as response:
            kind = response.headers.get_content_type()
            if kind.startswith("multipart/") and response.headers.get_boundary():
                yield from (partial(jpegs.decoded, part) for part in http_camera.parts_of(response))
                return
            if kind == "text/html":
                raise _NoVideoError
            is_a_picture = response.peek(2).startswith(b"\xff\xd8") and response.length
            if not (kind.startswith("image/") or is_a_picture):
                yield from _video_in(response, url)
                return
            picture = response.read(http_camera.LARGEST_FRAME)
        yield partial(jpegs.decoded, picture)
        time.sleep(pace.early_by)


def _video_in(response: HTTPResponse, url: StreamUrl) -> Arrivals:
    if url.trusted:  # FFmpeg cannot check a fingerprint, so it is given the open reply.
        return _video(SimpleNamespace(read=response.read1))
    response.close()  # FFmpeg asks for itself, so that it can seek and follow a playlist.
    return _video(url.with_login)


def _video(source: str | SimpleNamespace) -> Arrivals:
    import av  # It is large, and most cameras never need it.
    from av.video.reformatter import VideoReformatter

    from farkle_pi.watching.video_file import as_picture

    options = {
        "rtsp_flags": "prefer_tcp",  # Over UDP, a lost packet smears the dice.
        "analyzeduration": "500000",  # microseconds
        "tls_verify": "1",
    }
    if authorities := ssl.get_default_verify_paths().cafile:
        options["ca_file"] = authorities
    converter, began, latest = VideoReformatter(), None, None
    try:
        with av.open(source, "r", options=options, timeout=(OPENS_WITHIN, STALLS_AFTER)) as file:
            if not file.streams.video:
                raise _NoVideoError
            video = file.streams.video[0]
            video.codec_context.options["max_pixels"] = str(PIXELS_OF_A_FRAME)
            is_a_file = bool(file.duration)
            comes_in_bursts = is_a_file or file.format.name == "hls"
            for frame in _undamaged(file, video):
                behind = time.monotonic() - (frame.time or 0)
                began = behind if began is None or abs(began - behind) > 1 else began
                if comes_in_bursts:
                    time.sleep(max(0, began - behind))
                yield (latest := partial(as_picture, frame, converter))
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError) as error:
        raise PermissionError from error
    except av.FFmpegError as error:
        if str(source).startswith("rtsp:") and isinstance(error, OSError | av.ExitError):
            raise  # Any other camera has answered already.
        raise _NoVideoError from error
    while is_a_file and latest:  # Starting again would count its throws twice.
        time.sleep(0.1)
        yield latest


def _undamaged(file: "InputContainer", video: "VideoStream") -> Iterator["VideoFrame"]:
    """The frames that can be decoded. Those before the first key frame cannot."""
    from av import FFmpegError

    decoded_at = time.monotonic()
    for packet in file.demux(video):
        try:
            frames = video.decode(packet)
        except FFmpegError:
            log.debug("A damaged frame is skipped")
            frames = []
        if frames:
            decoded_at = time.monotonic()
        elif time.monotonic() - decoded_at > KEY_FRAME_WITHIN:
            raise PictureError
        yield from frames


def _in_words(error: Exception, url: StreamUrl, camera: str, has_worked: bool) -> str:
    cause = error.reason if type(error) is URLError else error
    match cause:
        case ssl.SSLCertVerificationError() | OtherCertificateError():
            return _about_the_certificate(url, camera)
        case HTTPError(code=401 | 403) | PermissionError():
            return _("{camera} refuses its user name or password", camera=camera)
        case PictureError():
            return _("{camera} sends pictures that cannot be read", camera=camera)
        case _ if has_worked:
            return _("{camera} has stalled", camera=camera)
        case HTTPError(code=code):
            return _("{camera} answers with error {code}. Check its URL", camera=camera, code=code)
        case _NoVideoError():
            return _("{camera} sends no video. Give the URL of the video itself", camera=camera)
        case ssl.SSLError():
            return _("{camera} does not speak https. Try http in its URL", camera=camera)
    if not url.host_is_certain:
        return _("{camera} does not answer. In a password, write / as %2F", camera=camera)
    return _("{camera} does not answer. Check its address, and that it is on", camera=camera)


def _about_the_certificate(url: StreamUrl, camera: str) -> str:
    try:
        ending = f"#trust={http_camera.fingerprint_of(url)}"
    except OSError:
        log.debug("The certificate could not be fetched")
        return _("{camera} has a certificate that cannot be checked", camera=camera)
    if url.trusted:
        return _(
            "{camera} has another certificate than before. "
            "If you changed it, end its URL with {ending}",
            camera=camera,
            ending=ending,
        )
    return _(
        "{camera} has a certificate that is not trusted. "
        "If the camera is yours, end its URL with {ending}",
        camera=camera,
        ending=ending,
    )
