import os
import shutil
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"


def need(*programs: str) -> None:
    """Skip without these, unless RINKSIDE_TEST_ALL=1 says that nothing may be skipped."""
    if missing := [name for name in programs if shutil.which(name) is None]:
        give_up = pytest.fail if os.environ.get("RINKSIDE_TEST_ALL") == "1" else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")
