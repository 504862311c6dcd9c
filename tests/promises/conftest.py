import shutil

import pytest

from tests.promises.outside import FORMAT_1


@pytest.fixture
def saved(data_dir):
    """The data folder is a copy of one that the first release wrote."""
    return shutil.copytree(FORMAT_1 / "data", data_dir)
