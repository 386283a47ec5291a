import os
import re
import shutil
import subprocess

import pytest

from tests.process import ROOT


def test_the_curl_examples_of_the_api_page_run(web, tmp_path_factory):
    if not shutil.which("curl") and not os.environ.get("RINKSIDE_TEST_ALL"):
        pytest.skip("curl is not installed")
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL))
    folder = tmp_path_factory.mktemp("examples")
    subprocess.run(
        [
            "bash",
            "-euo",
            "pipefail",
            "-c",
            script.replace("localhost:8080", f"127.0.0.1:{web.port}"),
        ],
        env={"PATH": os.environ["PATH"], "PIN": web.box.service.preferences.pin},
        cwd=folder,
        check=True,
        timeout=60,
    )
    events = ["start", "penalty away 17 minor", "goal home 9", "timeout home", "goal away"]
    assert web.box.events == events
    assert "GOAL for Ravens, #9!" in (folder / "plays.csv").read_text()
    assert (folder / "oled.png").read_bytes().startswith(b"\x89PNG")
