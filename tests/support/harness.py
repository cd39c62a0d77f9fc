"""Runs the built programs as a user would."""

import os
import subprocess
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


def finish(process, status=0, timeout=300):
    """Waits for a process and checks its exit status, unless that is None."""
    try:
        stdout, stderr = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        process.terminate()
        raise
    assert status is None or process.returncode == status, stderr
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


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
