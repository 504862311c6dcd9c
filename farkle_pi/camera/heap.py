"""Has glibc give a large picture's memory back to the system."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # The numbers of `mallopt`'s settings.
LARGE = 4_000_000  # bytes. A camera's frames are smaller, and are quicker from the heap.


def release_free_memory() -> None:
    """Once it has freed a large block, glibc would otherwise keep tens of megabytes a thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_MMAP_THRESHOLD, LARGE)
        libc.mallopt(_TRIM_THRESHOLD, 2 * LARGE)
        libc.malloc_trim(0)
