"""`python -m benchmarks.installed WHEEL_OR_URL` installs it in a clean environment, serves the demo and rolls."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.server import Server, Visitor, expect, forget_settings

SCENE = "/c/demo-salvaje/s/primera-escena/"


def play(visitor: Visitor, password: str) -> None:
    expect(visitor.post("/accounts/login/", {"login": "ana", "password": password}).status == 302, "No sign-in.")
    page = visitor.get(SCENE).text
    expect("Novedades" in page, "The page is not in Spanish.")
    files = set(re.findall(r'"(/static/[^"]+)"', page))
    expect({".css", ".js"} <= {Path(file).suffix for file in files}, "The page has no styles or scripts.")
    for file in files:
        expect(visitor.get(file).status == 200, f"{file} is not served.")
    reason = secrets.token_hex(8)
    roll = {"nonce": secrets.token_hex(16), "reason": reason, "expression": "2d6", "visibility": "open"}
    response = visitor.post(f"{SCENE}do/free/", roll)
    while response.status == 302:
        response = visitor.get(response.headers["Location"].partition("#")[0])
    expect(response.status == 200 and reason in response.text, f"The roll is not in its scene ({response.status}).")


def main(package: str) -> None:
    package = package if "://" in package else str(Path(package).resolve())
    forget_settings()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
        subprocess.run(["venv/bin/pip", "install", "--quiet", "--no-compile", package], check=True)
        # With no CUBILETE_DATA, as someone who has just installed it.
        program, env, password = "venv/bin/cubilete", {"HOME": folder, "XDG_DATA_HOME": ""}, secrets.token_hex(8)
        subprocess.run(
            [program, "demo", "--password", password], env=os.environ | env, check=True, stdout=subprocess.DEVNULL
        )
        with Server(env, program=[program]) as server:
            play(Visitor(server.port), password)
    print(f"ok {package} serves the demo and takes a roll")


if __name__ == "__main__":
    main(*sys.argv[1:])
