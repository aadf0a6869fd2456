import os
import threading
from pathlib import Path

import pytest
from hypothesis import settings

from gui.startup.system import go_offscreen

go_offscreen()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("REGRESSION_LAB_REFERENCE_DATA")
    if not folder:
        pytest.skip("REGRESSION_LAB_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture
def lab(qtbot):
    from tests.lab import Lab

    lab = Lab()
    yield lab
    lab.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("worker")]
