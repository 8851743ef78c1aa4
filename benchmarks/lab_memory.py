"""Measure the peak memory of `citow simulate`, with CSV and report, as games grow. Unix only.

Run from the repository's root: python -m benchmarks.lab_memory 200 5000 [--jobs J]
"""

import argparse
import os
import subprocess
import sys
from tempfile import TemporaryDirectory

from citow.content.ids import BASE_GODS

RSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def measure(games: int, jobs: int) -> None:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "citow", "simulate", "--seed=1"]
        command += [f"--seat={god}=random" for god in BASE_GODS]
        command += [f"--games={games}", f"--jobs={jobs}", "--csv=games.csv", "--report=games.html"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The simulation failed.")
    seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MB
    print(f"{games} games: {peak:.1f} MB in the largest process, {seconds:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="+")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    for count in arguments.games:
        measure(count, arguments.jobs)
