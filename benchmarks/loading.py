"""Time `load` on generated files: python -m benchmarks.loading [PUZZLES [LAYOUT ...]]"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

# Each layout writes one entry from its number, its puzzle and its solution.
LAYOUTS: dict[str, Callable[[int, str, str], str]] = {
    "lines": lambda number, puzzle, solution: puzzle.replace("0", "."),
    "csv": lambda number, puzzle, solution: f"{number},{puzzle},{solution}",
    "grids": lambda number, puzzle, solution: "\n".join(
        [f"Grid {number}", *(puzzle[start : start + 9] for start in range(0, 81, 9))]
    ),
}

# A fresh process for each file, so that the peak memory is that file's alone.
MEASURE = """
import sys, time
from sudoku_lab.reading import load
start = time.perf_counter()
count = len(load(sys.argv[1]))
print(f"{count:,} puzzles in {time.perf_counter() - start:.2f} s", end="")
if sys.platform == "linux":
    from resource import RUSAGE_SELF, getrusage
    print(f", peak {getrusage(RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB", end="")
print()
"""


def write(path: Path, layout: str, count: int) -> None:
    """Write `count` puzzles, each with its digits renamed at random."""
    chance = random.Random(0)
    with path.open("w") as file:
        for number in range(1, count + 1):
            names = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
            entry = LAYOUTS[layout](number, PUZZLE.translate(names), SOLUTION.translate(names))
            print(entry, file=file)


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder:
        for layout in sys.argv[2:] or LAYOUTS:
            path = Path(folder, f"{layout}.txt")
            write(path, layout, count)
            print(f"{layout:6}{path.stat().st_size / 1e6:6.1f} MB  ", end="", flush=True)
            subprocess.run([sys.executable, "-c", MEASURE, path], check=True)


if __name__ == "__main__":
    main()
