import os

from farkle_pi.recording.labels import Label, add_label, read_labels
from farkle_pi.recording.quota import Quota


def test_pictures_go_oldest_first_fixes_last_and_games_never(tmp_path):
    names = ["fixes/a.jpg", "recordings/b.zip", "fixes/c.jpg", "pictures/d.jpg", "games.sqlite"]
    for age, name in enumerate(names):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(b"x" * 100)
        os.utime(path, (age, age))
    for name in ("a.jpg", "c.jpg"):
        add_label(tmp_path / "fixes", Label(name, [1]))
    for room, left in ((400, "abcdg"), (399, "acdg"), (299, "acg"), (0, "cg")):
        Quota(tmp_path, room).add(tmp_path / "fixes/c.jpg")
        assert (
            "".join(name.rpartition("/")[2][0] for name in names if (tmp_path / name).exists())
            == left
        )
    assert read_labels(tmp_path / "fixes") == [Label("c.jpg", [1])]
