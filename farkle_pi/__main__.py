"""The program's entry. Loading takes a while on a Pi, and Ctrl-C must be quiet then too."""

import sys


def main() -> None:
    try:
        from farkle_pi import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
