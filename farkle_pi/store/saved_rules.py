"""The house rules that a family has saved under a name."""

import re
from pathlib import Path

import tomlkit
from msgspec import to_builtins

from farkle_pi.errors import RulesError
from farkle_pi.game.rules import Rules, presets
from farkle_pi.store.folders import writing

HOUSE_RULES = "rules"


def rule_files(folder: Path) -> dict[str, Path]:
    files = (folder / HOUSE_RULES).glob("[!.]*.[tT][oO][mM][lL]")
    return {path.stem: path for path in sorted(files)}


def _saved_as(name: str, folder: Path) -> Path | None:
    wanted = name.strip().casefold()
    return next(
        (path for saved, path in rule_files(folder).items() if saved.casefold() == wanted), None
    )


def load_rules(source: str, folder: Path) -> Rules:
    """Saved house rules, a preset or a file. A later preset must not hide rules of its name."""
    return Rules.load(_saved_as(source, folder) or source)


def save_rules(name: str, rules: Rules, folder: Path) -> None:
    name = " ".join(name.split())
    if not re.fullmatch(r"\w[\w '-]{0,39}", name):
        raise RulesError("A name for rules has 1 to 40 letters, digits, spaces and hyphens")
    if name.lower() in presets() and not _saved_as(name, folder):
        raise RulesError(f"{name} is a preset: choose another name")
    write_rules(rules, _saved_as(name, folder) or folder / HOUSE_RULES / f"{name}.toml")


def write_rules(rules: Rules, path: Path) -> None:
    """Every key is written, so that a later change to a preset leaves them as they are."""
    values = {key: value for key, value in to_builtins(rules).items() if key != "name"}
    with writing(path) as draft:
        draft.write_text(tomlkit.dumps(values), encoding="utf-8")
