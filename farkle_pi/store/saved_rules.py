"""The house rules that a family has saved under a name."""

from pathlib import Path

import tomlkit
from msgspec import to_builtins

from farkle_pi.game.rules import Rules, presets
from farkle_pi.store.database import our_errors
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import InvalidInputError, RulesError
from farkle_pi.support.names import checked_name, comparable
from farkle_pi.support.text import read_toml
from farkle_pi.support.words import _

HOUSE_RULES = "rules"


def rule_files(folder: Path) -> dict[str, Path]:
    """The file of each saved rule set in a data folder, by its name."""
    files = (folder / HOUSE_RULES).glob("[!.]*.[tT][oO][mM][lL]")
    return {path.stem: path for path in sorted(files)}


def _saved_as(name: str, folder: Path) -> Path | None:
    for saved_name, path in rule_files(folder).items():
        if comparable(saved_name) == comparable(name):
            return path
    return None


def load_rules(source: str, folder: Path) -> Rules:
    """Saved rules, a preset or a file, in that order, so that a new preset hides no saved rules.

    Raises:
        RulesError: There are no such rules, or they cannot be read.
    """
    return Rules.load(_saved_as(source, folder) or source)


def save_rules(name: str, rules: Rules, folder: Path) -> None:
    """Save a rule set in the data folder. It replaces any that has the same name.

    Raises:
        RulesError: The name is not allowed.
        StorageError: The file could not be written.
    """
    name = _allowed(name, folder)
    write_rules(rules, _saved_as(name, folder) or folder / HOUSE_RULES / f"{name}.toml")


def rename_rules(name: str, new_name: str, folder: Path) -> str:
    """Give a saved rule set another name, and return that name tidied.

    Raises:
        RulesError: There is no such set, another needs it, or the name is taken or not allowed.
        StorageError: The file could not be renamed.
    """
    path, new_name = _not_needed(name, folder), _allowed(new_name, folder)
    if _saved_as(new_name, folder) not in (None, path):
        raise RulesError(_("There are rules called {name} already", name=new_name))
    with our_errors(path):
        path.rename(path.with_name(f"{new_name}.toml"))
    return new_name


def delete_rules(name: str, folder: Path) -> None:
    """Delete a saved rule set. Games that were played by it keep their own copy.

    Raises:
        RulesError: There is no such set, or another needs it.
        StorageError: The file could not be deleted.
    """
    path = _not_needed(name, folder)
    with our_errors(path):
        path.unlink()


def _not_needed(name: str, folder: Path) -> Path:
    """The file of a saved rule set that no other extends."""
    path = _saved_as(name, folder)
    if not path:
        raise RulesError(_("There are no saved rules called {name}", name=name))
    for other, file in rule_files(folder).items():
        if file != path and _base_of(file) == path:
            raise RulesError(_("The rules {other} are built on {name}", other=other, name=name))
    return path


def _base_of(path: Path) -> Path | None:
    try:
        return path.parent / str(read_toml(path).get("extends"))
    except InvalidInputError:  # Rules that cannot be read need nothing.
        return None


def _allowed(name: str, folder: Path) -> str:
    try:
        name = checked_name(name)
    except InvalidInputError as error:
        raise RulesError(str(error)) from None
    if name.startswith(".") or "/" in name or "\\" in name:  # It becomes the name of a file.
        raise RulesError(_("A name for rules cannot start with a dot, or have / or \\ in it"))
    if name.lower() in presets() and not _saved_as(name, folder):
        raise RulesError(_("{name} is a preset: choose another name", name=name))
    return name


def write_rules(rules: Rules, path: Path) -> None:
    """Write a TOML file with every key, so that a change to a preset leaves it as it is."""
    values = {key: value for key, value in to_builtins(rules).items() if key != "name"}
    with writing(path) as draft:
        draft.write_text(tomlkit.dumps(values), encoding="utf-8")
