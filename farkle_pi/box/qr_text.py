"""A QR code as lines of text, for a terminal."""

from io import StringIO

import segno

BORDER = 2  # modules
# The colours are set, because not every phone reads a code that is light on dark.
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def qr_lines(text: str, coloured: bool) -> list[str]:
    """The code's rows, two to a line. Without `coloured`, it suits light letters on dark."""
    drawn = StringIO()
    segno.make_qr(text, error="L").terminal(drawn, border=BORDER, compact=True)
    lines = drawn.getvalue().splitlines()
    return [f"{WHITE_ON_BLACK}{line}{PLAIN}" for line in lines] if coloured else lines
