"""`farkle-pi setup`: saves the panel, the camera and the language, with no editor."""

from typing import Annotated

import typer

from farkle_pi.cli.options import Camera, DataDir, camera_choice
from farkle_pi.settings.settings import Settings
from farkle_pi.store.folders import data_folder
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.support.schema import checked


def setup(
    board: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A HAT, such as pirate-audio, or a panel, such as sh1106."
        ),
    ] = None,
    camera: Camera = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="en, de, fr or es.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Save settings for the next start. Example: farkle-pi setup --language de"""
    from farkle_pi.box.panels.choices import choose_panel

    source = camera_choice(camera)
    if board is None and source is None and language is None:
        raise typer.BadParameter("give --board, --camera or --language")
    folder = data_folder(data_dir)
    values: dict[str, object] = {} if source is None else {"camera": source}
    if language is not None:
        values["language"] = language.lower()
    checked(Settings, values)  # A mistake in any option then saves none.
    store = SettingsStore(folder / SETTINGS_FILE)
    if board is not None:
        choose_panel(board.lower(), store, folder)
    if values:
        store.change(**values)
    print(f"Saved in {folder / SETTINGS_FILE}, for the next start.")
