"""How soon the program answers: python benchmarks/starting.py [RUNS]

Each run is a new process with cached bytecode, and a server gets an empty data folder. It gives the median by the
clock, and in the CPU time of that process, which it reads from Linux's /proc. "Start page" runs from the command to the
page with its styles and scripts; "with its scenarios" to the answer to the reload that this page asks for.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

PROGRAM = [sys.executable, "-m", "tischrunde"]
CACHING = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
_open = build_opener(ProxyHandler({})).open

Times = tuple[float, float]


def time_help(language: str) -> Times:
    started = time.perf_counter()
    with subprocess.Popen([*PROGRAM, "--help"], stdout=subprocess.PIPE, env=CACHING | {"LC_ALL": language}) as program:
        assert b"serve" in program.stdout.read()
        usage = os.wait4(program.pid, 0)[2]
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime


def time_serve() -> tuple[Times, Times]:
    def fetch(path: str) -> str:
        with _open(Request(address + path, headers={"Accept": "text/html"}), timeout=60) as reply:
            return reply.read().decode()

    def so_far() -> Times:
        user, system = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return time.perf_counter() - started, (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    with TemporaryDirectory() as data:
        started, command = time.perf_counter(), [*PROGRAM, "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=CACHING) as server:
            try:
                address = re.search(r"http://[^/]+", server.stdout.readline())[0]
                for path in re.findall(r'"(/static/[^"]+)"', fetch("/")):
                    fetch(path)
                first = so_far()
                assert 'name="scenario" value="example"' in fetch("/")
                return first, so_far()
            finally:
                server.kill()


def report(name: str, times: list[Times], target: str = "") -> None:
    clock, cpu = map(median, zip(*times, strict=True))
    print(f"{name}: {clock:.2f} s, {cpu:.2f} s of CPU{target and f' (target: {target})'}")


def main(runs: str = "5") -> None:
    time_serve()  # Caches the bytecode.
    for language in ("en_GB.UTF-8", "de_DE.UTF-8"):
        report(f"--help in {language[:2]}", [time_help(language) for _ in range(int(runs))], "0.3 s")
    first, whole = zip(*(time_serve() for _ in range(int(runs))), strict=True)
    report("start page", first, "2 s")
    report("with its scenarios", whole)


if __name__ == "__main__":
    main(*sys.argv[1:])
