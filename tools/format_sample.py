"""Writes a sample of today's formats: `python -m tools.format_sample NAME`.

It plays two games through the routes, and saves the data folder in `fixtures/formats/NAME`, with
what the commands make of it. Before a release, have it use every new move and key.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from msgspec import to_builtins

from farkle_pi.settings.settings import Settings
from farkle_pi.support.text import read_toml
from farkle_pi.web.phones import Phone, Phones
from tests.helpers import PROGRAM, ROOT
from tests.promises.outside import playing

SAMPLES = ROOT / "fixtures/formats"
PHOTO = ROOT / "fixtures/images/game/01.jpg"
SETTINGS = 'hints = false\nroll_off = false\nlanguage = "en"\nbest_of = 3\n'
NOT_KEPT = ("run", "play.lock", "history-cache.json", "camera-page.pem")


def _play(page: Any) -> None:
    rules = [["opening", 0], ["rounds", 5], ["prove_straight", 100]]
    players = [{"name": "Ann"}, {"name": "Zoë"}]
    page.order("new game", players=players, rules=rules, id="first-game")
    page.client.post("order", json={"do": "save rules", "name": "Bedtime"}).raise_for_status()
    page.client.post("photo?id=photo", content=PHOTO.read_bytes()).raise_for_status()
    page.order("fix", faces=[1, 1, 3, 3, 5, 6], id="fix")
    page.order("press", button="BANK")
    page.order("points", points=400)
    page.order("add", name="Cy", start=250)
    page.order("away", name="Zoë")
    page.order("correct", turn=2, points=450)
    page.order("points", points=300)
    page.order("back", name="Zoë")
    page.order("last round")
    while not page.get("state")["board"]["winners"]:
        page.order("points", points=100)
    page.order("new game", players=players, id="second-game")
    page.order("points", points=350)
    page.order("dice", faces=[1, 1, 2, 3, 4, 6])


def _expected(data: Path, page: Any, token: str) -> dict[str, Any]:
    def run(*arguments: object) -> str:
        command = [str(part) for part in (PROGRAM, *arguments)]
        environment = {**os.environ, "STATE_DIRECTORY": str(data)}
        return subprocess.check_output(command, encoding="utf-8", env=environment)

    def last_line(*arguments: object) -> Any:
        return json.loads(run(*arguments, "--json").splitlines()[-1])

    history, board = last_line("history"), page.get("state")["board"]
    games = [_only(game, "id day rules scores winners") for game in history["games"]]
    expected = {
        "history": {"games": games},
        "recordings": {
            path.name: _only(last_line("replay", path), "scores turn winners")
            for path in sorted(data.glob("recordings/*.zip"))
        },
        "rules": {path.stem: last_line("rules", path.stem) for path in data.glob("rules/*")},
        "scripts": {game["id"]: run("history", game["id"], "--as", "script") for game in games},
        "settings": _only(page.get("setup")["settings"], "hints roll_off names"),
        "board": _only(board, "seats mover winners worth"),
        "phones": {token: {"watch_only": True}},
    }
    page.order("tap", button="BANK")
    return {**expected, "scores_after_a_bank": last_line("history")["games"][0]["scores"]}


def _only(values: dict[str, Any], keys: str) -> dict[str, Any]:
    return {key: values[key] for key in keys.split()}


def main(name: str) -> None:
    """Write the sample, in place of any of that name."""
    sample = SAMPLES / name
    shutil.rmtree(sample, ignore_errors=True)
    with TemporaryDirectory() as scratch:
        data = Path(scratch)
        (data / "settings.toml").write_text(SETTINGS, "utf-8")
        token = Phones(data).remember(None, Phone(watch_only=True))
        with playing(data, "--camera", "none", "--record") as page:
            _play(page)
        shutil.copytree(data, sample / "data", ignore=shutil.ignore_patterns(*NOT_KEPT))
        with playing(data, "--camera", "none") as page:
            expected = _expected(data, page, token)
            (sample / "backup.zip").write_bytes(page.client.get("backup.zip").content)
    (sample / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    earlier = {key for path in SAMPLES.glob("*/every-*.toml") for key in read_toml(path)}
    added = {key: value for key, value in to_builtins(Settings()).items() if key not in earlier}
    (sample / "every-added-setting.toml").write_text(tomlkit.dumps(added), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
