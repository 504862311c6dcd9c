"""Tells pictures and videos by their file names. It is apart from vision/, which loads OpenCV."""

import os
from pathlib import Path

PICTURE_SUFFIXES = {
    ".avif",
    ".bmp",
    ".heic",
    ".heif",
    ".hif",
    ".jfif",
    ".jpeg",
    ".jpg",
    ".png",
    ".webp",
}
VIDEO_SUFFIXES = {".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm"}
# Pictures that cannot be read. One of these in a folder is named, and then skipped.
UNREAD_PICTURE_SUFFIXES = {
    *(".gif", ".jp2", ".jpe", ".jxl", ".pgm", ".ppm", ".psd", ".svg", ".tga", ".tif", ".tiff"),
    *(".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".raf", ".raw", ".rw2"),
}


def is_video(path: Path) -> bool:
    """Whether the file's name is a video's."""
    return path.suffix.lower() in VIDEO_SUFFIXES


def is_folder(path: Path) -> bool:
    """Whether this is a folder. Unlike `Path.is_dir`, it accepts a name that is too long."""
    return os.path.isdir(path)  # noqa: PTH112
