"""Installs Tabletop outside the checkout, from a wheel and from a git URL, and runs each."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PAGES = ["/healthz", "/", "/accounts/signup/", "/rules/"]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def fetch(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return response.read().decode(errors="replace")


def check_site(tabletop: Path, data: Path) -> int:
    """Fetches each page, and each rules page and static file that they lead to."""
    command = [tabletop, "serve", "--port", "0"]
    env = os.environ | {"TABLETOP_DATA": str(data)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = next(line.split()[-1] for line in server.stdout if "http://" in line)
            paths = list(PAGES)
            for path in paths:
                links = re.findall(r'(?:href|src)="(/(?:static|rules)/[^"#?]*)', fetch(site + path))
                paths.extend(sorted(set(links) - set(paths)))
        finally:
            server.terminate()
    assert any(path.endswith(".css") for path in paths), "No page has a stylesheet."
    assert any(re.fullmatch("/rules/.+", path) for path in paths), "There are no rules pages."
    return len(paths)


def main(folder: Path) -> None:
    os.chdir(folder)
    run(sys.executable, "-m", "venv", "venv")
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    tabletop = folder / "venv/bin/tabletop"
    run(*pip, "wheel", "--no-deps", ROOT)
    [wheel] = folder.glob("tabletop-*.whl")
    commands = run(sys.executable, ROOT / "manage.py", "help", "--commands")

    for name, source in {"wheel": wheel, "git": f"git+{ROOT.as_uri()}"}.items():
        run(*pip, "install", "--constraint", ROOT / "requirements.txt", source)
        assert run(tabletop, "help", "--commands") == commands, "A command is missing."
        print(f"From {name}: {check_site(tabletop, folder / name)} pages and files answered.")
        run(*pip, "uninstall", "--yes", "tabletop")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="tabletop-packaging-") as scratch:
        main(Path(scratch))
