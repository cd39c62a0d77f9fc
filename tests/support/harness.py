"""Runs the built programs as a user would."""

import glob
import os
import signal
import subprocess
import time
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PALESTRA_BUILD", ROOT / "build")).resolve()
JOBS = ROOT / "jobs"
REAL_BOTS = ROOT.parent / "shared" / "bots"

# mpirun refuses root, and its ranks must talk through memory rather than the network.
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


class Program:
    """A program that runs in one folder, alone or on some ranks."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def start(self, *arguments, ranks=0, env=None, **options):
        launcher = ["mpirun", "--oversubscribe", "-np", str(ranks)] if ranks else []
        return subprocess.Popen(
            [*launcher, self.path, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **MPI_ENVIRONMENT, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    def __call__(self, *arguments, status=0, **options):
        return finish(self.start(*arguments, **options), status)

    def start_and_play(self, rounds, *arguments, output, **options):
        """Returns the process once the journal has so many rounds, however slow the machine."""
        process = self.start(*arguments, "-o", output, **options)
        journal = self.folder / f"{output}.journal"
        wait_until(lambda: journal.exists() and len(journalled_keys(journal)) >= rounds)
        return process

    def kill_after(self, rounds, *arguments, output):
        process = self.start_and_play(rounds, *arguments, output=output)
        process.kill()
        finish(process, None)

    def stop_after(self, rounds, *arguments, output):
        process = self.start_and_play(rounds, *arguments, output=output)
        process.send_signal(signal.SIGUSR1)
        return finish(process, 75)


def finish(process, status=0, timeout=300):
    """Waits for a process and checks its exit status, unless that is None."""
    try:
        stdout, stderr = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        process.terminate()
        raise
    assert status is None or process.returncode == status, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def sets(**tables):
    """sets(contest={"rule": "fixed"}) is ["--set", "contest.rule=fixed"]."""
    return [
        word
        for table, values in tables.items()
        for key, value in values.items()
        for word in ("--set", f"{table}.{key}={value}")
    ]


def column(path, name):
    with h5py.File(path) as file:
        data = file[name]
        return (data.asstr() if h5py.check_string_dtype(data.dtype) else data)[:].tolist()


def attribute(path, name):
    with h5py.File(path) as file:
        return file.attrs[name]


def assert_same_results(first, second):
    diff = subprocess.run(
        ["h5diff", "--exclude-path", "/timing", first, second], capture_output=True, text=True
    )
    assert (diff.returncode, diff.stdout, diff.stderr) == (0, "", "")


def journalled_keys(path):
    """The keys of the rounds that a journal holds whole, going by lengths and tags."""
    try:
        data = Path(path).read_bytes()
    except FileNotFoundError:
        return []
    keys = []
    at = data.find(b"\n") + 1
    head = 4 if data.startswith(b"palestra journal 1\n") else 8
    while (end := at + head + int.from_bytes(data[at : at + 4], "little") + 8) <= len(data):
        record = data[at + head : at + head + 9]
        if record.startswith(b"R"):
            keys.append(int.from_bytes(record[1:], "little", signed=True))
        at = end
    return keys


def is_publishing(output):
    """Whether a run is writing this results file, or was killed while it did."""
    return bool(glob.glob(glob.escape(f"{output}.tmp") + "/*/*/results"))


def ranks_of(launcher):
    """The process ids of the ranks that an mpirun of ours has started, by rank."""
    ranks = {}
    for children in Path(f"/proc/{launcher.pid}/task").glob("*/children"):
        for child in children.read_text().split():
            for item in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
                if item.startswith(b"OMPI_COMM_WORLD_RANK="):
                    ranks[int(item.partition(b"=")[2])] = int(child)
    return ranks
