"""The program's entry. Loading takes a while on a Pi, and Ctrl-C must be quiet then too."""

import os
import sys
import threading


def main() -> None:
    """Run the `farkle-pi` command."""
    try:
        from farkle_pi import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as finished:
        if _a_device_is_still_busy():
            # Everything is saved and printed by now. Python's own clean-up can wait for ever
            # on a thread that is inside a driver or OpenCV.
            os._exit(finished.code if isinstance(finished.code, int) else 0)
        raise


def _a_device_is_still_busy() -> bool:
    return any(getattr(thread, "busy_since", None) for thread in threading.enumerate())


if __name__ == "__main__":
    main()
