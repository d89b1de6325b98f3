"""The grid in the real window: painting, scrolling, typing, memory, and the time until a workbook is on screen."""

import json
import os
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import loads
from measuring import CACHE, SIDECELL, print_table

DESKTOP = SIDECELL.with_name("sidecell-desktop")
PROBES = Path(__file__).with_name("grid_probes.js").read_text()
HAS_CELLS = "return document.querySelector('[data-cell=B2]') !== null"
PATIENCE_SECONDS = 180

Environment = dict[str, str]


def wait_until(is_ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if is_ready():
                return
        time.sleep(0.02)
    raise TimeoutError("the window did not get ready")


@contextmanager
def running(command: list[str], env: Environment) -> Iterator[int]:
    """Yields the id of the process group, all of which is ended afterwards."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            yield process.pid
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def screen() -> Iterator[Environment]:
    """An X server of its own, and the environment of programs on it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            yield {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        finally:
            server.terminate()


class Window:
    """Sidecell with a workbook on screen, driven through WebDriver."""

    def __init__(self, address: str, group: int, file: Path) -> None:
        self.address, self.group = address, group
        wait_until(lambda: urllib.request.urlopen(f"{address}/status"))
        start = time.perf_counter()
        browser = {"binary": str(DESKTOP), "args": [str(file)]}
        wanted = {"webkitgtk:browserOptions": browser, "timeouts": {"script": PATIENCE_SECONDS * 1000}}
        self.address += "/session/" + self.post("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        wait_until(lambda: self.run(HAS_CELLS))
        self.seconds_to_screen = time.perf_counter() - start

    def post(self, path: str, body: object) -> Any:
        with urllib.request.urlopen(self.address + path, json.dumps(body).encode()) as answer:
            return json.load(answer)["value"]

    def run(self, script: str) -> Any:
        return self.post("/execute/sync", {"script": script, "args": []})

    def probe(self, call: str) -> Any:
        return self.run(f"{PROBES}\nreturn {call}")

    def interface_mb(self) -> float:
        """The resident memory of the process that holds the page."""
        lines = subprocess.check_output(["ps", "-o", "rss=,args=", "-s", str(self.group)], text=True).splitlines()
        return max(int(line.split()[0]) for line in lines if "WebKitWebProcess" in line) / 1024


@contextmanager
def window(file: Path, env: Environment) -> Iterator[Window]:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = {f"XDG_{kind}_HOME": home for kind in ("DATA", "CACHE", "CONFIG")}
        own = {**env, **folders, "SIDECELL_HOME": home, "SIDECELL_KEYCHAIN": "off", "TAURI_WEBVIEW_AUTOMATION": "true"}
        with running(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], own) as group:
            yield Window(f"http://127.0.0.1:{port}", group, Path(shutil.copy(file, home)))


def libreoffice_seconds(file: Path, env: Environment) -> float:
    """Until its window bears the file's name, which is before the cells are painted."""
    with tempfile.TemporaryDirectory() as folder:
        # A name of its own, so that no window of an earlier run is taken for it.
        copy = shutil.copy(file, Path(folder, f"{Path(folder).name}.xlsx"))
        search = ["xdotool", "search", "--onlyvisible", "--name", f"{Path(folder).name}.*LibreOffice"]
        profile = f"-env:UserInstallation={(CACHE / 'libreoffice-window').as_uri()}"
        command = ["soffice", profile, "--norestore", "--nologo", "--nolockcheck", str(copy)]
        start = time.perf_counter()
        with running(command, env):
            wait_until(lambda: subprocess.run(search, env=env, capture_output=True, check=False).stdout)
            return time.perf_counter() - start


def sheet_of(rows: int) -> Path:
    path = CACHE / f"rows-{rows}.csv"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        numbers = ([str(row * column % 9973 / 4) for column in range(1, 10)] for row in range(rows))
        path.write_text("".join(f"item {row % 5000},{','.join(cells)}\n" for row, cells in enumerate(numbers)))
    return path


def main() -> None:
    missing = [tool for tool in ("Xvfb", "WebKitWebDriver", "xdotool") if not shutil.which(tool)]
    if missing:
        print(f"The grid's benchmark needs {', '.join(missing)}.", file=sys.stderr)
        return
    with screen() as env:
        figures = []
        for rows in (100, 1_000_000):
            with window(sheet_of(rows), env) as shown:
                painting = shown.probe("painting()")
                figures.append((shown.probe(f"scrolling({rows})"), shown.probe("typing()"), shown.interface_mb()))
        ours, bare = painting["ours"], painting["bare"]
        print_table(
            "Painting a frame (ms)",
            ["Texts", "Sidecell", "Bare canvas loop", "Ratio"],
            [[painting["texts"], f"{ours:.2f}", f"{bare:.2f}", f"{ours / bare:.2f}"]],
        )
        names = ["A step of scrolling (ms)", "From Enter to the painted cell (ms)", "Memory of the interface (MB)"]
        print_table(
            "A large sheet against a small one",
            ["", "100 rows", "1,000,000 rows", "Ratio"],
            [[name, f"{a:.1f}", f"{b:.1f}", f"{b / a:.2f}"] for name, a, b in zip(names, *figures, strict=True)],
        )

        values = loads.workbook("values")
        times = []
        for _ in range(3):
            with window(values, env) as shown:
                times.append(shown.seconds_to_screen)
        row = [f"{statistics.median(times):.2f}", "not installed", ""]
        if shutil.which("soffice"):
            # The first start may have to make its profile.
            theirs = statistics.median([libreoffice_seconds(values, env) for _ in range(4)][1:])
            row[1:] = [f"{theirs:.2f}", f"{theirs / statistics.median(times):.1f}"]
        print_table("From start to a million cells on screen (s)", ["Sidecell", "LibreOffice", "Times as soon"], [row])


if __name__ == "__main__":
    main()
