"""`farkle-pi pair`: prints a code that pairs a phone with the running box."""

import json
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from farkle_pi.cli.options import DataDir, Json
from farkle_pi.cli.output import complain, emit
from farkle_pi.store.folders import data_folder
from farkle_pi.store.status import read_status, runtime_folder
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.printable import for_drawing

STARTS_WITHIN = 2.0  # Seconds that a box which has only just started needs to leave its status.
ANSWERS_WITHIN = 30.0  # A Pi loads the page's server for its first visitor.


def pair(
    watch_only: Annotated[
        bool, typer.Option("--watch-only", help="The phone may watch, and may not play.")
    ] = False,
    data_dir: DataDir = None,
    as_json: Json = False,
) -> None:
    """Print a code that pairs one phone with the running box. Example: farkle-pi pair"""
    from farkle_pi.box.qr_text import qr_lines

    invitation = _ask_for_a_pin(_page_of_running_box(data_folder(data_dir)), watch_only)
    address, pin = invitation["address"], invitation["pin"]
    link = f"{address}#{pin}"
    if as_json:
        emit({"url": link, "address": address, "pin": pin})
    else:
        code = qr_lines(link, coloured=sys.stdout.isatty())
        print(*code, sep="\n", file=for_drawing(sys.stdout))
        print(f"Scan the code, or open {address} and type the PIN {pin}.")
        print("It pairs one phone, within 5 minutes.")
    if "//127." in address:
        complain("no phone can reach that address: join a network, and play with --host 0.0.0.0")


def _page_of_running_box(folder: Path) -> str:
    deadline = time.monotonic() + STARTS_WITHIN
    while time.monotonic() < deadline:
        status = read_status(runtime_folder(folder))
        if status and status.fresh and status.page:
            return status.page
        time.sleep(0.1)
    raise DeviceError(f"No farkle-pi play is running with the data folder {folder}")


def _ask_for_a_pin(page: str, watch_only: bool) -> dict[str, str]:
    # Unlike urllib, this never goes through a proxy, to which the box would give no PIN.
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection(urlsplit(page).netloc, timeout=ANSWERS_WITHIN)) as box:
            box.request("POST", "/api/invite", json.dumps({"watch_only": watch_only}))
            reply: dict[str, str] = json.load(box.getresponse())
    except (OSError, HTTPException, ValueError) as error:
        raise DeviceError(f"The box at {page} does not answer: {error}") from error
    if "error" in reply:
        raise DeviceError(reply["error"])
    return reply
