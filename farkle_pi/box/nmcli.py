"""Gives orders to NetworkManager."""

import os
import subprocess

from farkle_pi.support.errors import DeviceError
from farkle_pi.support.words import _

CONNECTS_WITHIN = 45  # seconds


def nmcli(*arguments: str, secrets: str = "") -> str:
    """Run nmcli, and return what it prints.

    Args:
        secrets: Its standard input. Unlike a command line, no other program can read that.

    Raises:
        DeviceError: It failed, for the reason in the message.
    """
    try:
        ran = subprocess.run(
            ["nmcli", "--wait", str(CONNECTS_WITHIN), *arguments],
            input=secrets,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            timeout=CONNECTS_WITHIN + 5,
        )
    except FileNotFoundError as error:
        raise DeviceError(_("NetworkManager is not installed")) from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(_("NetworkManager does not answer")) from error
    if ran.returncode:
        errors = [line for line in ran.stderr.splitlines() if line.startswith("Error: ")]
        reason = "".join(errors[:1]).removeprefix("Error: ")
        raise DeviceError(
            reason.removeprefix("Connection activation failed: ")
            or _("nmcli ended with status {status}", status=ran.returncode)
        )
    return ran.stdout
