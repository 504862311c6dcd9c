"""Throws from a camera, for other programs."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import chain, count, repeat
from types import SimpleNamespace

import cv2
import pytest

import farkle_pi
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events.camera_events import Die, Motion, Still
from farkle_pi.events.events import Tick
from farkle_pi.library import live_events
from farkle_pi.library.live_throws import throws_among
from tests.helpers import ROOT
from tools.filmed import Shoot, write_video

ONE, FIVE, SIX = Die(1, 10, 10), Die(5, 60, 10), Die(6, 110, 10)


@pytest.fixture(scope="module")
def film():
    shoot = Shoot().place(4, 4).wait(0.6).throw(1, 2, 3, 3, 5, 6).wait(0.6)
    return shoot.throw(2, 3, 4).wait(0.6).frames


def faces_in(*events):
    return [(throw.faces, throw.sure) for throw in throws_among([Still(0, ()), *events])]


def test_a_video_gives_its_throws_and_not_the_dice_that_lay_there(film, tmp_path, reader):
    throws = farkle_pi.throws(write_video(tmp_path / "game.avi", film), reader=reader)
    assert [throw.faces for throw in throws] == [[1, 2, 3, 3, 5, 6], [2, 3, 4]]


def test_the_manual_s_example_prints_each_throw_from_a_webcam(film, monkeypatch, capsys):
    class Webcam:
        """It has a clock of its own, so that the test does not depend on this machine's speed."""

        shown = -1

        def __init__(self, number):
            assert number == 0

        def grab(self):
            Webcam.shown += 1
            return self.shown < len(film)

        def retrieve(self):
            return True, film[self.shown]

        isOpened = set = release = lambda *_: True  # noqa: N815

    monkeypatch.setattr("time.monotonic", lambda: Webcam.shown / 15)
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)
    monkeypatch.setattr("farkle_pi.camera.pace.Pace.early_by", 0)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.S)
    assert len(example[1].splitlines()) <= 10
    with pytest.raises(farkle_pi.FarkleError, match="Webcam 0 sends no frames"):
        exec(example[1])
    monkeypatch.undo()
    printed = capsys.readouterr().out
    assert re.fullmatch(r"You threw \[1, 2, 3, 3, 5, 6\]\n.*\nYou threw \[2, 3, 4\]\n.*\n", printed)


def test_no_throw_is_missed_while_the_caller_is_busy(film, monkeypatch, reader):
    ended = threading.Event()

    def frames():
        yield from film
        ended.set()
        raise farkle_pi.FarkleError("unplugged")

    clock = count(step=1 / 30)
    monkeypatch.setattr(live_events, "time", SimpleNamespace(monotonic=clock.__next__))
    monkeypatch.setattr(CameraSwitch, "open", lambda *_: nullcontext(frames().__next__))
    throws = farkle_pi.throws(0, reader=reader)
    assert next(throws).faces == [1, 2, 3, 3, 5, 6]
    assert ended.wait(60)
    assert next(throws).faces == [2, 3, 4]
    with pytest.raises(farkle_pi.FarkleError, match="unplugged"):
        next(throws)


def test_throws_can_be_awaited(film, tmp_path, reader):
    async def collect(throws):
        return [throw.faces async for throw in throws]

    throws = farkle_pi.throws(write_video(tmp_path / "game.avi", film), reader=reader)
    with ThreadPoolExecutor() as pool:  # A browser's tests may have a loop running in this thread.
        assert pool.submit(asyncio.run, collect(throws)).result() == [[1, 2, 3, 3, 5, 6], [2, 3, 4]]


def test_closing_lets_the_camera_go(film, monkeypatch, reader):
    closed = []

    @contextmanager
    def endless(*_):
        try:
            yield chain(film, repeat(film[-1])).__next__
        finally:
            closed.append(True)

    monkeypatch.setattr(live_events, "time", SimpleNamespace(monotonic=count(step=1 / 30).__next__))
    monkeypatch.setattr(CameraSwitch, "open", endless)
    with closing(farkle_pi.throws(0, reader=reader)) as throws:
        next(throws)
    assert (closed, list(throws)) == ([True], [])


def test_dice_that_were_lying_or_only_moved_are_left_out():
    moved_aside = Still(2, (Die(1, 200, 200), FIVE))
    again = Still(3, (Die(1, 200, 200), SIX))
    assert faces_in(Still(1, (ONE, FIVE)), moved_aside, again) == [([1, 5], True), ([6], True)]


def test_a_new_view_is_no_throw():
    assert faces_in(Still(1, (ONE, FIVE), new_view=True)) == []


def test_an_unsure_throw_is_given_once_and_as_well_as_it_was_ever_read():
    unsure = Still(1, (ONE, Die(4, 60, 10, sure=False)), sure=False)
    assert faces_in(unsure, Tick(1.2), Still(1.5, (ONE, FIVE))) == [([1, 5], True)]
    assert faces_in(unsure, Motion(1.2), Still(2, ())) == [([1, 4], False)]


@pytest.mark.parametrize("camera", ["none", "gone.mp4", "ftp://cam/"])
def test_no_camera_is_refused_at_once(camera):
    with pytest.raises(farkle_pi.InvalidInputError):
        farkle_pi.throws(camera)
