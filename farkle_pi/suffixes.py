"""Which files are pictures or videos. It stands apart so that asking does not load OpenCV."""

import os
from pathlib import Path

PICTURE_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".heic", ".heif", ".hif"}
VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112, since Path's raises for a name that is too long
