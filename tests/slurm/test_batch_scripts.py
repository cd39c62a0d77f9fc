"""Submits the real batch scripts to a real Slurm: scripts/with-slurm python3 -m pytest ..."""

import os
import re
import subprocess
import time

import pytest
from guides import follow_guide
from harness import (
    JOBS,
    ROOT,
    assert_same_results,
    attribute,
    column,
    journalled_keys,
    sets,
    wait_until,
)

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
        self.environment = {"PALESTRA": str(program.path)}

    def __call__(self, *command):
        environment = {**os.environ, **self.environment}
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=60
        )

    def submit(self, script, *arguments, options=("--nodes=2", "--ntasks-per-node=2")):
        done = self(
            "sbatch", "--parsable", "-o", "log", *options, ROOT / "slurm" / script, *arguments
        )
        assert done.returncode == 0, done.stderr
        self.environment = {"PALESTRA": str(self.program.path)}
        return done.stdout.strip()

    def put_before_path(self, name, script):
        """For the next job only."""
        path = self.folder / "bin" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("#!/bin/bash\n" + script)
        path.chmod(0o755)
        self.environment["PATH"] = f"{path.parent}:{os.environ['PATH']}"

    def write_job(self, cycle_seconds, name="job.toml"):
        (self.folder / name).write_text(JOB.format(cycle_seconds=cycle_seconds))

    def wrap_program(self, first_lines):
        """For the next job only: each rank runs these, and then becomes the program."""
        self.put_before_path("wrapped", f'{first_lines}\nexec {self.program.path} "$@"')
        self.environment["PALESTRA"] = str(self.folder / "bin/wrapped")

    def wait_for_rounds(self, output="out.h5"):
        wait_until(lambda: journalled_keys(self.folder / f"{output}.journal"))

    def finish(self, job):
        """Waits for the end, sparing a requeued job its two minutes. Returns the job's fields."""
        deadline, hastened = time.monotonic() + 120, {"0"}
        while queued := self("squeue", "-h", "-j", job, "-O", "State,RestartCnt").stdout.split():
            assert time.monotonic() < deadline, self.log()
            state, restarts = queued[:2]
            # A node fails a job that starts again within the second of its requeue. So each wait
            # is cut short only once: a second try could come just after the next requeue.
            if state == "PENDING" and restarts not in hastened:
                time.sleep(2)
                if self("scontrol", "update", f"JobId={job}", "StartTime=now").returncode == 0:
                    hastened.add(restarts)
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
    cluster.write_job(0.02)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5", "--fresh")
    cluster.wait_for_rounds()
    cluster("scancel", "--signal=USR1", job)
    fields = cluster.finish(job)
    assert (fields["JobState"], fields["Restarts"]) == ("COMPLETED", "1"), cluster.log()
    assert "on 4 ranks" in cluster.log()
    assert set(column(cluster.folder / "out.h5", "timing/played_now")) == {0, 1}
    cluster.assert_undisturbed_result()


def test_a_pre_empted_job_goes_on_afterwards(cluster):
    cluster.write_job(0.02)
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


def test_a_slice_that_moves_no_round_on_says_so_and_does_not_requeue(cluster):
    cluster.write_job(30)
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5", "--time-limit", "1")
    fields = cluster.finish(job)
    assert (fields["ExitCode"], fields["Restarts"]) == ("75:0", "0"), cluster.log()
    assert "moved no round on" in cluster.log()


# A slice of fixed seconds may be too short to start in on a busy machine. So each of the first two
# ends as soon as it has saved a checkpoint of its own.
SHORT_SLICES = """
saved() { ls out.h5.checkpoints 2>/dev/null | grep 'round$'; }
if ((SLURM_PROCID == 0 && ${SLURM_RESTART_COUNT:-0} < 2)); then
  before=$(saved)
  { until now=$(saved) && [[ $now != "$before" ]]; do sleep 0.02; done; kill -USR1 $$; } &
fi
"""


def test_a_mutating_round_longer_than_its_slices_requeues_itself_to_the_end(palestra):
    cluster = Cluster(palestra)
    job = ["run", JOBS / "darwinbots-evolution.toml", *sets(tournament={"replicates": 1})]
    job += sets(contest={"min_rounds": 1, "lineage": "true"}, world={"mutation_multiplier": 4})
    job += sets(contest={"cycles": 60_000})
    palestra(*job, "-o", "calm.h5")
    cluster.wrap_program(SHORT_SLICES)
    submitted = cluster.submit(
        "tournament.sbatch", job[1], "out.h5", *job[2:], "--checkpoint-every", "0.1",
        options=["--ntasks=2"],
    )
    fields = cluster.finish(submitted)
    assert (fields["JobState"], fields["Restarts"]) == ("COMPLETED", "2"), cluster.log()
    assert cluster.log().count("played 0 rounds") == 2
    assert_same_results(cluster.folder / "calm.h5", cluster.folder / "out.h5")


FLAKY_SQUEUE = """
[[ -e failed ]] && { rm failed; exec /usr/bin/squeue "$@"; }
touch failed
exit 1
"""


@pytest.mark.parametrize("script", ["tournament.sbatch", "array.sbatch"])
def test_a_job_requeues_though_squeue_fails_or_has_defaults_of_its_own(cluster, script):
    cluster.write_job(0.02)
    cluster.put_before_path("squeue", FLAKY_SQUEUE)
    cluster.environment["SQUEUE_PARTITION"] = "urgent"
    is_array = script == "array.sbatch"
    out = "./job-1.h5" if is_array else "out.h5"
    cluster.program("fight", "s1.script", "s2.script", "-o", out)
    job = cluster.submit(
        script,
        *([".", "job.toml"] if is_array else ["job.toml", out]),
        "--fresh",
        options=["--array=1" if is_array else "--ntasks=4"],
    )
    cluster.wait_for_rounds(out)
    cluster("scancel", "--signal=USR1", job)
    fields = cluster.finish(job)
    assert fields["JobState"] == "COMPLETED" and fields["Restarts"] != "0", cluster.log()
    assert set(column(cluster.folder / out, "timing/played_now")) == {0, 1}
    assert [path.name for path in cluster.folder.glob("*.h5.*")] == []


SLOW_TO_ANSWER = 'echo >>requeues; /usr/bin/scontrol "$@"; exec sleep 60'


@pytest.mark.parametrize("script", ["tournament.sbatch", "array.sbatch"])
def test_a_requeue_that_ends_scontrol_is_not_asked_for_again(cluster, script):
    cluster.write_job(0.02)
    cluster.put_before_path("scontrol", SLOW_TO_ANSWER)
    is_array = script == "array.sbatch"
    job = cluster.submit(
        script,
        *([".", "job.toml"] if is_array else ["job.toml", "job-1.h5"]),
        options=["--array=1" if is_array else "--ntasks=4"],
    )
    cluster.wait_for_rounds("job-1.h5")
    cluster("scancel", "--signal=USR1", job)
    fields = cluster.finish(job)
    assert (fields["JobState"], fields["Restarts"]) == ("COMPLETED", "1"), cluster.log()
    assert (cluster.folder / "requeues").read_text() == "\n"


def test_fresh_still_holds_after_a_requeue_before_the_first_journal(cluster):
    cluster.write_job(0)
    cluster.program("fight", "s1.script", "s2.script", "-o", "out.h5")
    first_slice = '((${SLURM_RESTART_COUNT:-0})) || { touch begun; exec sleep 60; }\n'
    cluster.put_before_path("srun", first_slice + 'exec /usr/bin/srun "$@"')
    job = cluster.submit("tournament.sbatch", "job.toml", "out.h5", "--fresh")
    wait_until((cluster.folder / "begun").exists)
    cluster("scontrol", "requeue", job)
    assert cluster.finish(job)["JobState"] == "COMPLETED", cluster.log()
    cluster.assert_undisturbed_result()


STALLS_IN_PLAY = """
if ((SLURM_PROCID == 3)); then
  export SCRIPTED_LOG=started
  { until [[ -s started ]]; do sleep 0.02; done; kill -STOP $$; } &
fi
"""


def test_a_job_whose_rank_stalled_is_completed(cluster):
    cluster.write_job(0.003)
    cluster.wrap_program(STALLS_IN_PLAY)
    fields = cluster.finish(cluster.submit("tournament.sbatch", "job.toml", "out.h5"))
    assert "stalled" in cluster.log() and fields["JobState"] == "COMPLETED", cluster.log()
    cluster.assert_undisturbed_result()


def test_commands_that_do_not_play_need_no_mpi_under_srun(cluster):
    cluster.write_job(0)
    program = cluster.program.path
    both = f"{program} check job.toml && {program} run job.toml -o o.h5"
    assert cluster("srun", "--mpi=pmix", "-n1", "bash", "-c", both).returncode == 0
    assert cluster("srun", "--mpi=pmi2", program, "--version").returncode == 0
    apart = f"{program} run job.toml --set seed=$SLURM_PROCID -o out-$SLURM_PROCID.h5"
    done = cluster("srun", "--mpi=pmix", "-n2", "bash", "-c", apart)
    assert done.returncode == 2 and "for separate jobs" in done.stderr


def test_the_walkthrough_of_a_study_works(tmp_path):
    follow_guide("guide-study.md", tmp_path)
    assert (tmp_path / "lineage.nwk").read_text().count("hunter-") > 10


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
