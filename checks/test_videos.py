import json

import cv2
import pytest

from farkle_pi.events.camera_events import Glimpse, Still
from farkle_pi.watching import video
from farkle_pi.watching.video_file import video_frames
from farkle_pi.watching.watcher import Watcher
from tests.watching import camera_moves

TIRADAS = ["tirada_1.mp4", "tirada_2.mp4", "tirada_4.mp4"]


def rests_in(shared, name):
    labels = map(json.loads, (shared / "videos/labels.jsonl").read_text().splitlines())
    return next(label["rests"] for label in labels if label["file"] == name)


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_each_throw_is_reported_sure_in_time_and_nothing_else_is(shared, reader, name):
    watcher, rests = Watcher(reader), rests_in(shared, name)
    events = [
        e for at, frame in video_frames(shared / "videos" / name) for e in watcher.feed(at, frame)
    ]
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
    assert not any(isinstance(event, Glimpse) for event in events)


@pytest.mark.parametrize("name", TIRADAS[:2])
def test_with_its_rest_cut_out_a_throw_is_a_glimpse(shared, reader, name):
    watcher, rest = Watcher(reader), rests_in(shared, name)[0]
    frames = [
        f
        for at, f in video_frames(shared / "videos" / name)
        if not rest["from_s"] + 0.04 < at < rest["to_s"] - 0.04
    ]
    events = [
        e for n, frame in enumerate(frames + frames[-1:] * 10) for e in watcher.feed(n / 30, frame)
    ]
    assert [type(e) for e in events if isinstance(e, Glimpse) or getattr(e, "dice", ())] == [
        Glimpse
    ]


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_each_throw_is_reported_once_by_a_camera_that_moves(shared, reader, name, monkeypatch):
    rests = rests_in(shared, name)
    frames = [
        (at, cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        for at, frame in video_frames(shared / "videos" / name)
    ]
    cameras = (
        lambda at: camera_moves.drifting(abs((at + 2) % 4 - 2)),
        camera_moves.hand_held,
        camera_moves.knocked_at(*((rest["from_s"] + rest["to_s"]) / 2 for rest in rests)),
    )
    for camera in cameras:
        moved = ((at, camera_moves.seen_by(camera, frame, at)) for at, frame in frames)
        monkeypatch.setattr(video, "video_frames", lambda _, moved=moved: moved)
        thrown = [[die.face for die in still.dice] for still in video.throws_in(name, reader)]
        assert thrown == [rest["faces"] for rest in rests if rest["throw"]]


@pytest.mark.parametrize("name", ["dice.mp4", *TIRADAS])
def test_thrown_dice_are_followed_rolling_in_and_gathered_dice_being_lifted(shared, reader, name):
    watcher = Watcher(reader)
    frames = video_frames(shared / "videos" / name)
    stills = [e for at, frame in frames for e in watcher.feed(at, frame) if isinstance(e, Still)]
    throws = [still for still in stills if still.dice and still.account]
    assert len(throws) == sum(rest["throw"] for rest in rests_in(shared, name))
    assert all(still.account.rolled for still in throws)
    accounts = [still.account for still in stills if still.account]
    assert not any(account.placed or account.knocked for account in accounts)
    lifted = sum(len(account.lifted) for account in accounts)
    print(f"{name}: {sum(len(account.rolled) for account in accounts)} rolled, {lifted} lifted")
    # In the other two videos no hand is seen to gather the dice.
    assert bool(lifted) == (name in TIRADAS[:2])
