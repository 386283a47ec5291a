"""Play a match on an installed rinkside, away from the checkout, and fetch every page's files."""

import json
import re
import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path

STATIC = Path(__file__).parent.parent / "firmware_host/web/static"


def play(link: HTTPConnection) -> None:
    def ask(path: str, body: str | None = None) -> bytes:
        link.request("GET" if body is None else "POST", path, body)
        response = link.getresponse()
        assert response.status == 200, f"{path}: {response.status}"
        return response.read()

    state = json.loads(ask("/api/match", "game: dice-hockey"))
    while state["phase"] != "over":
        state = json.loads(ask("/api/dice", ""))
    assert ask("/api/oled.png").startswith(b"\x89PNG")
    for page in ("", "display", "overlay", "remote", "history", "boards"):
        ask(f"/{page}")
    for path in STATIC.rglob("*"):
        if path.suffix in (".css", ".js", ".svg"):
            assert ask(f"/static/{path.relative_to(STATIC)}") == path.read_bytes(), path
    print(f"The installed box played Dice Hockey to {state['score']}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.argv[1], "sim", "--no-browser", "--port", "0", "--data", folder]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as box:
            try:
                assert box.stdout
                port = next(m[1] for line in box.stdout if (m := re.search(r":(\d+)/", line)))
                play(HTTPConnection("127.0.0.1", int(port), timeout=30))
            finally:
                box.terminate()
    sys.exit(box.returncode)
