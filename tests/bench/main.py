"""Runs the benchmarks: main.py BUILD_DIR [GROUP...]."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import against_peers
import command_line
import in_window
from harness import Bench


def history(bench: Bench) -> None:
    program = bench.program("bench-history")
    for case in subprocess.check_output([program], text=True).split():
        subprocess.run([program, case], check=True)


def frames(bench: Bench) -> None:
    subprocess.run([bench.program("bench-frames")], check=True)


GROUPS = {
    "peers": against_peers.run,
    "cli": command_line.run,
    "history": history,
    "frames": frames,
    "window": in_window.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("groups", nargs="*", choices=[[], *GROUPS], metavar="|".join(GROUPS))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch))
        for group in arguments.groups or GROUPS:
            print(f"\n== {group}", flush=True)
            GROUPS[group](bench)


if __name__ == "__main__":
    main()
