"""Submits the real batch scripts to a real Slurm: scripts/with-slurm python3 -m pytest ..."""

import os
import re
import subprocess
import time

import pytest
from harness import ROOT, assert_same_results, attribute, column, wait_until

pytestmark = pytest.mark.skipif(
    os.environ.get("PALESTRA_PRIVATE_SLURM") != "1", reason="run under scripts/with-slurm"
)

JOB = """
[world]
cycle_seconds = {cycle_seconds}
[contest]
rule = "fixed"
min_rounds = 15
[tournament]
format = "round-robin"
[[species]]
file = "*.script"
"""


class Cluster:
    def __init__(self, program):
        self.program = program
        self.folder = program.folder

    def __call__(self, *command):
        environment = {**os.environ, "PALESTRA": str(self.program.path)}
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=60
        )

    def submit(self, script, *arguments, options=("--nodes=2", "--ntasks-per-node=2")):
        done = self(
            "sbatch", "--parsable", "-o", "log", *options, ROOT / "slurm" / script, *arguments
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write_job(self, cycle_seconds, name="job.toml"):
        (self.folder / name).write_text(JOB.format(cycle_seconds=cycle_seconds))

    def wait_for_rounds(self):
        def some_are_journalled():
            shown = self.program("show", "out.h5", status=None).stdout
            return re.search(r"in [1-9]\d* rounds", shown)

        wait_until(some_are_journalled)

    def finish(self, job):
        """Waits for the end, sparing a requeued job its two minutes. Returns the job's fields."""
        deadline = time.monotonic() + 120
        while queued := self("squeue", "-h", "-j", job, "-o", "%T %r").stdout:
            assert time.monotonic() < deadline, self.log()
            if queued.startswith("PENDING"):
                time.sleep(2)  # a node refuses a job that starts again within the same second
                self("scontrol", "update", f"JobId={job}", "StartTime=now")
            time.sleep(0.3)
        return dict(re.findall(r"(\w+)=(\S*)", self("scontrol", "show", "job", job).stdout))

    def log(self):
        return (self.folder / "log").read_text()

    def assert_undisturbed_result(self):
        self.program("run", "job.toml", "-o", "calm.h5", "--threads", 64)
        assert_same_results(self.folder / "calm.h5", self.folder / "out.h5")


@pytest.fixture
def cluster(scripted):
    return Cluster(scripted)


def test_a_signalled_job_requeues_itself_and_ends_with_the_undisturbed_file(cluster):
    cluster.write_job(0.01)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5", "--fresh")
    cluster.wait_for_rounds()
    cluster("scancel", "--signal=USR1", job)
    fields = cluster.finish(job)
    assert (fields["JobState"], fields["Restarts"]) == ("COMPLETED", "1"), cluster.log()
    assert "on 4 ranks" in cluster.log()
    assert set(column(cluster.folder / "out.h5", "timing/played_now")) == {0, 1}
    cluster.assert_undisturbed_result()


def test_a_pre_empted_job_goes_on_afterwards(cluster):
    cluster.write_job(0.01)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5")
    cluster.wait_for_rounds()
    assert cluster("srun", "--partition=urgent", "--ntasks=8", "true").returncode == 0
    fields = cluster.finish(job)
    assert (fields["JobState"], fields["Restarts"]) == ("COMPLETED", "1"), cluster.log()
    cluster.assert_undisturbed_result()


def test_a_cancelled_job_stays_cancelled(cluster):
    cluster.write_job(0.02)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5")
    cluster.wait_for_rounds()
    cluster("scancel", job)
    fields = cluster.finish(job)
    assert (fields["JobState"], fields["Restarts"]) == ("CANCELLED", "0")


def test_a_slice_that_finishes_no_round_says_so_and_does_not_requeue(cluster):
    cluster.write_job(0.5)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5", "--time-limit", "1")
    fields = cluster.finish(job)
    assert (fields["ExitCode"], fields["Restarts"]) == ("75:0", "0"), cluster.log()
    assert "finished no round" in cluster.log()


def test_an_array_goes_over_seeds_or_job_files(cluster):
    cluster.write_job(0)
    cluster.write_job(0, "other job.toml")
    seeds = cluster.submit("array.sbatch", "seeds", "job.toml", options=["--array=7-8"])
    files = cluster.submit(
        "array.sbatch", "files", "job.toml", "other job.toml", options=["--array=1-2"]
    )
    cluster.finish(seeds)
    cluster.finish(files)
    assert [attribute(cluster.folder / f"seeds/job-{seed}.h5", "seed") for seed in (7, 8)] == [7, 8]
    assert sorted(os.listdir(cluster.folder / "files")) == ["job-1.h5", "other job-2.h5"]
    assert "(4 threads)" in cluster.log()


def test_separate_rank_zeros_from_a_wrong_srun_are_explained_once(cluster):
    cluster.write_job(0)
    done = cluster(
        "srun", "--mpi=none", "-n3", cluster.program.path, "run", "job.toml", "-o", "out.h5"
    )
    assert done.returncode == 2
    assert done.stderr.count("3 separate copies") == 1
    assert not list(cluster.folder.glob("out.h5*"))
