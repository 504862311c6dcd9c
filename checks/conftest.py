"""Checks that need more than the repository: real photographs, picamera2 and PyTorch."""

import os
from pathlib import Path

import pytest

from tests.conftest import data_dir, farkle_pi, pictures, reader

__all__ = ["data_dir", "farkle_pi", "pictures", "reader"]


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("FARKLE_PI_SHARED", Path(__file__).parents[2] / "shared"))
    assert folder.is_dir(), f"{folder} is missing: FARKLE_PI_SHARED names the photographs' folder"
    return folder
