import json
from functools import cache, partial

import cv2
import numpy as np
import pytest

import farkle_pi
from farkle_pi.events.camera_events import Blind, Glimpse, Still
from farkle_pi.recording.replay import Replayer
from farkle_pi.watching import video
from farkle_pi.watching.video_file import video_frames
from farkle_pi.watching.watcher import Watcher
from tests.watching import camera_moves

TIRADAS = ["tirada_1.mp4", "tirada_2.mp4", "tirada_4.mp4"]


@cache
def events_in(path, reader):
    return [
        event for shown in video.Playback(Watcher(reader)).whole(path) for event in shown.events
    ]


def rests_in(shared, name):
    labels = map(json.loads, (shared / "videos/labels.jsonl").read_text().splitlines())
    return next(label["rests"] for label in labels if label["file"] == name)


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_each_throw_is_reported_sure_in_time_and_nothing_else_is(shared, reader, name):
    rests, events = rests_in(shared, name), events_in(shared / "videos" / name, reader)
    sure = [
        (e.at, [die.face for die in e.dice])
        for e in events
        if isinstance(e, Still) and e.sure and e.dice
    ]
    for rest in (rest for rest in rests if rest["throw"]):
        (delay,) = [
            at - rest["from_s"]
            for at, faces in sure
            if 0 <= at - rest["from_s"] <= 0.3 and faces == rest["faces"]
        ]
        print(f"{name}: {rest['faces']} after {delay:.2f} s")
    for at, faces in sure:
        assert any(r["from_s"] <= at <= r["to_s"] and r["faces"] == faces for r in rests)
    assert not any(isinstance(event, Glimpse | Blind) for event in events)


@pytest.mark.parametrize("name", TIRADAS[:2])
def test_with_its_rest_cut_out_a_throw_is_a_glimpse(shared, reader, name):
    watcher, rest = Watcher(reader), rests_in(shared, name)[0]
    frames = [
        f
        for at, f in video_frames(shared / "videos" / name)
        if not rest["from_s"] + 0.04 < at < rest["to_s"] - 0.04
    ]
    events = [
        e
        for n, frame in enumerate(frames[:1] * 10 + frames + frames[-1:] * 10)
        for e in watcher.feed(n / 30, frame)
    ]
    assert [type(e) for e in events if isinstance(e, Glimpse) or getattr(e, "dice", ())] == [
        Glimpse
    ]


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_each_throw_is_reported_once_whatever_the_camera_and_the_light_do(
    shared, reader, name, monkeypatch
):
    rests = rests_in(shared, name)
    frames = [
        (at, cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        for at, frame in video_frames(shared / "videos" / name, 15)
    ]
    cameras = (
        lambda at: camera_moves.drifting(abs((at + 2) % 4 - 2)),
        camera_moves.hand_held,
        camera_moves.knocked_at(*((rest["from_s"] + rest["to_s"]) / 2 for rest in rests)),
    )
    throws = [rest for rest in rests if rest["throw"]]

    def turning_warm(frame, at):
        """The light changes as each throw rolls."""
        changes = sum(at > rest["from_s"] - 0.2 for rest in throws)
        return cv2.transform(frame, np.diag([0.75, 1, 1.14])) if changes % 2 else frame

    for spoil in (*(partial(camera_moves.seen_by, camera) for camera in cameras), turning_warm):
        seen = [(at, spoil(frame, at)) for at, frame in frames]
        monkeypatch.setattr(video, "video_frames", lambda *_, seen=seen: seen)
        thrown = farkle_pi.throws(shared / "videos" / name, reader=reader)
        assert [(each.faces, each.sure) for each in thrown] == [(r["faces"], True) for r in throws]


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_thrown_dice_are_followed_rolling_in_and_gathered_dice_being_lifted(shared, reader, name):
    stills = [e for e in events_in(shared / "videos" / name, reader) if isinstance(e, Still)]
    throws = [still for still in stills if still.dice and still.account]
    assert not any(still.account.lost or still.hidden for still in throws)
    # One throw of dice.mp4 is cut in just as it stops.
    assert len(throws) >= sum(rest["throw"] for rest in rests_in(shared, name)) - (
        name == "dice.mp4"
    )
    assert all(still.account.rolled for still in throws)
    accounts = [still.account for still in stills if still.account]
    assert not any(account.placed or account.knocked for account in accounts)
    lifted = sum(len(account.lifted) for account in accounts)
    print(f"{name}: {sum(len(account.rolled) for account in accounts)} rolled, {lifted} lifted")
    # In the other two videos no hand is seen to gather the dice.
    assert bool(lifted) == (name in TIRADAS[:2])


@pytest.mark.parametrize(("name", "points"), [("kept-in-view.mp4", 350), ("cocked.mp4", 1000)])
def test_a_video_is_scored_as_live_play_is(shared, reader, name, points):
    replayer = Replayer(["Ann", "Bob"], farkle_pi.Rules.load("minimal"), print, lambda: reader)
    result = replayer.replay(shared / "reports" / name).result()
    assert (result["scores"], result["questions"]) == ({"Ann": points, "Bob": 0}, 0)


def test_a_video_that_turns_upright_gives_each_throw_once(shared, reader):
    rests = video.rests_in(shared / "reports/turned-upright.mkv", reader)
    read = ["".join(str(die.face) for die in rest.still.dice) for rest in rests]
    assert [faces for faces in read if faces] == ["111235", "35", "124446", "234666"]


def test_no_die_is_read_while_it_is_in_the_fingers(shared, reader):
    rests = video.rests_in(shared / "reports/held-in-fingers.avi", reader)
    read = [(rest.still.at, rest.still.dice[0].face) for rest in rests if rest.still.dice]
    assert (read[0][1], read[-1][1]) == (1, 5)
    assert not [at for at, _ in read if 4 < at < 9.3 or 9.8 < at < 12]
