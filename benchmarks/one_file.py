"""Read one file and grow its trees under a 2 GB cap, in a process that loads only the core."""

import re
import resource
import sys
import time
from pathlib import Path

from gbdt_core import DataError, Settings, boost, load_dataset


def report(start, process, outcome):
    status = Path(f"/proc/{process}/status").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    print(f"{time.perf_counter() - start:5.2f} s {peak:6.0f} MB  {outcome}")


def measure(path, trees):
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    boost([0, 1], [0, 1]).round(1)
    start = time.perf_counter()
    try:
        data = load_dataset(path)
        boost(data.features, data.target, Settings(n_estimators=trees)).scores()
        outcome = f"tree {trees}"
    except DataError as error:
        outcome = error.note.key
    report(start, "self", outcome)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]))
