"""Calculates the push that tips the printed box over: `python -m benchmarks.tipping`."""

from tools import parts
from tools.assembly import SHARES_SOLID, tipping_push


def main() -> None:
    """Print the push for each camera's mast."""
    for camera in parts.CAMERAS:
        pushes = [
            f"{tipping_push(camera, share):.1f} N if {share:.0%} solid" for share in SHARES_SOLID
        ]
        print(f"{camera}: {', '.join(pushes)}")


if __name__ == "__main__":
    main()
