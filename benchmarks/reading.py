"""Time and peak memory from a file to its trees, or to its refusal. Linux only."""

import io
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.tables import make_csv
from gbdt_core import DataError, Settings, boost, load_dataset


def workbook(rows, far_corner=False):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="xlsxwriter") as writer:
        pd.read_csv(io.BytesIO(make_csv(rows))).to_excel(writer, sheet_name="data", index=False)
        if far_corner:
            writer.sheets["data"].write("XFD1048576", "x")
    return file.getvalue()


CASES = {
    "5,000 × 20 CSV": lambda: make_csv(5_000),
    "50,000 × 20 CSV": lambda: make_csv(50_000),
    "500,000 × 20 CSV": lambda: make_csv(500_000),
    "50,000 × 20 xlsx": lambda: workbook(50_000),
    "51 MB": lambda: bytes(51 * 2**20),
    "600,000 × 15": lambda: make_csv(600_000, 15),
    "500,001 × 20": lambda: make_csv(500_001),
    "30,000 × 400": lambda: (b"1," * 399 + b"12\n") * 30_000,
    "501 columns": lambda: make_csv(5_000, 501),
    "xlsx with a far corner": lambda: workbook(50_000, far_corner=True),
}


def measure(path, trees):
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    boost([0, 1], [0, 1]).round(1)
    start = time.perf_counter()
    try:
        data = load_dataset(path)
        boost(data.features, data.target, Settings(n_estimators=trees, max_depth=6)).scores()
        outcome = f"tree {trees}"
    except DataError as error:
        outcome = error.note.key
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(f"{time.perf_counter() - start:5.2f} s {peak:6.0f} MB  {outcome}")


def main():
    """Each case gets a new process, so that its peak is its own."""
    cases = [(name, make, 1) for name, make in CASES.items()]
    for name, make, trees in [*cases, ("100,000 × 21 CSV", lambda: make_csv(100_000, 21), 500)]:
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(make())
            print(f"{name:24}", end="", flush=True)
            command = [sys.executable, "-m", "benchmarks.reading", file.name, str(trees)]
            subprocess.run(command, check=True)


if __name__ == "__main__" and sys.argv[1:]:
    measure(sys.argv[1], int(sys.argv[2]))
elif __name__ == "__main__":
    main()
