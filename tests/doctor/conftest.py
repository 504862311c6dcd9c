from contextlib import nullcontext

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from farkle_pi.doctor import examination, service
from farkle_pi.doctor.machine import Machine
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.delenv("RUNTIME_DIRECTORY", raising=False)
    monkeypatch.setattr(service, "START_WAIT", 0)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def tray():
    return Film(0, (720, 600)).still([Cube(n, 28 * n, 60 + 80 * (n % 2), n) for n in range(1, 7)])


@pytest.fixture
def pins():
    with MockFactory(pin_class=MockPWMPin) as factory:
        yield factory
        factory.reset()


@pytest.fixture
def shown():
    return []


@pytest.fixture
def pi(tray, pins, shown):
    return Machine(
        "Raspberry Pi 4", None, lambda _: nullcontext(lambda: tray), pins, PanelBus(shown.append)
    )


@pytest.fixture
def examine(data_dir, tmp_path):
    def run(machine, camera=None):
        results = list(examination.examine(machine, data_dir, camera, tmp_path / "doctor.jpg"))
        assert all(result.advice for result in results if result.verdict in ("failed", "warning"))
        return {result.check: result for result in results}

    data_dir.mkdir()
    return run
