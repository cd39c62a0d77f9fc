#!/usr/bin/python3
"""Measures the peak memory and CPU time of importing saved simulations of 500 MB.

Usage: bench/import/big_sim.py BUILD
Each is made from the sample in a temporary folder, in which about 1.5 GB must be free.
"""

import os
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "tests/import/samples/made-2.48.32.sim"
MARK = b"\xfe\xfe\xfe"
SIZE, MOST_MEGABYTES = 500_000_000, 200
# The tokens of each bot's DNA, which no two bots share, and the bytes of its history.
WORLDS = {"many bots": (1500, 0), "longest DNA": (32000, 0), "long histories": (200, 5_000_000)}
# In the sample's first record, a plant of 13 tokens.
DNA_START, DNA_END = 2660, 2660 + 2 + 4 * 13


def text_end(record: bytes, start: int) -> int:
    return start + 2 + int.from_bytes(record[start : start + 2], "little")


def write_world(path: Path, tokens: int, history: int) -> int:
    """Returns the number of bots."""
    *records, settings = SAMPLE.read_bytes()[2:].split(MARK, 20)
    record = records[0]
    history_start = text_end(record, record.index(b"Plant.txt") + len("Plant.txt"))
    rest = (
        record[DNA_END:history_start]
        + struct.pack("<hi", 1, history)
        + b"x" * history
        + record[text_end(record, history_start) :]
        + MARK
    )
    draw = random.Random(1)
    code = b"".join(
        struct.pack("<hh", *draw.choice([(0, n % 999), (1, n % 999), (2, 1), (7, 1), (9, 2)]))
        for n in range(tokens - 1)
    )
    bots = SIZE // (DNA_START + 4 * tokens + len(rest)) + 1
    with path.open("wb") as file:
        file.write(struct.pack("<h", bots))
        for bot in range(bots):
            file.write(record[:DNA_START] + struct.pack("<hhh", tokens, 0, bot) + code + rest)
        file.write(settings)
    return bots


def main() -> None:
    print(f"{'world':16}{'bots':>8}{'file MB':>10}{'peak MB':>10}{'CPU s':>8}")
    for name, (tokens, history) in WORLDS.items():
        with tempfile.TemporaryDirectory() as folder:
            sim = Path(folder, "big.sim")
            bots = write_world(sim, tokens, history)
            command = [f"{sys.argv[1]}/palestra", "import", str(sim), "-o", f"{folder}/out"]
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            size, peak = sim.stat().st_size / 1e6, usage.ru_maxrss * 1024 / 1e6
            seconds = usage.ru_utime + usage.ru_stime
            print(f"{name:16}{bots:8}{size:10.0f}{peak:10.0f}{seconds:8.1f}")
            if status != 0 or peak > MOST_MEGABYTES:
                sys.exit(f"the import failed, or took over {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
