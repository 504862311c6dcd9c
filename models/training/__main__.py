"""The training command."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from farkle_pi.support.errors import FarkleError
from models.training.photos import labelled
from models.training.recipe import Recipe

SHIPPED = Path(__file__).parents[1] / "weights"

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Makes the reader's networks."""


@app.command()
def train(
    work: Annotated[Path, Argument(help="A folder for scenes and checkpoints, with 9 GB free.")],
    photos: Annotated[
        Path | None, Option(help="Folders of pictures, each with a labels.jsonl.")
    ] = None,
    artwork: Annotated[
        Path | None,
        Option(help="Fonts, and pictures with no dice.", exists=True, file_okay=False),
    ] = None,
    cores: Annotated[int, Option(min=1, help="It changes the time, and not the weights.")] = 2,
    out: Annotated[Path, Option(help="Where the weights go.")] = SHIPPED,
    seed: int = 0,
    effort: Annotated[
        float, Option(min=0.0001, help="The share of the scenes and steps to use.")
    ] = 1.0,
) -> None:
    """Train the networks from nothing. Run it again to go on after an interruption."""
    if photos:
        labelled(photos)  # a bad label is better found now than after the first round
    Recipe(work, photos, artwork, seed, effort).run(out, cores)


if __name__ == "__main__":
    try:
        app()
    except FarkleError as error:
        sys.exit(str(error))
