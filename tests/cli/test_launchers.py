"""However the program is launched, it does what was meant or says why it cannot."""

import resource

import pytest
from harness import BUILD, Program, assert_same_results, column, sets

DUEL = "fight s1.script s2.script"


@pytest.fixture
def shell(scripted):
    """Runs a line of bash, in which $0 is the program."""
    bash = Program("bash", scripted.folder)
    return lambda line, **options: bash("-c", line, scripted.path, **options)


@pytest.mark.parametrize(
    "line, cause",
    [
        (f'"$0" {DUEL} --seed $OMPI_COMM_WORLD_RANK -o out-$OMPI_COMM_WORLD_RANK.h5', "was given"),
        (
            'mkdir $OMPI_COMM_WORLD_RANK; cd $OMPI_COMM_WORLD_RANK; "$0" fight .. -o out-0.h5',
            "was started in",
        ),
    ],
)
def test_ranks_that_were_meant_to_play_different_jobs_are_refused(scripted, shell, line, cause):
    told = shell(line, ranks=2, status=2).stderr
    assert told.count("error") == 1 and "rank 1 on" in told and cause in told
    assert "for separate jobs" in told and not list(scripted.folder.rglob("out-*"))


@pytest.mark.parametrize("ranks", [1, 2])
def test_only_commands_that_play_start_mpi(scripted, shell, ranks):
    done = shell(f'"$0" --version && "$0" check s1.script && "$0" {DUEL} -o out.h5', ranks=ranks)
    assert done.stdout.count("s1.script:") == ranks and f"on {ranks} rank" in done.stderr


def test_a_launcher_of_another_mpi_is_named(scripted):
    # MPICH's mpiexec sets these, and Open MPI then takes each copy for the only one.
    words = [*DUEL.split(), "-o", "out.h5"]
    told = scripted(*words, env={"PMI_SIZE": "2", "PMI_RANK": "0"}, status=2).stderr
    assert "this launcher is not of the MPI that palestra was built with" in told
    assert scripted(*words, env={"PMI_SIZE": "2", "PMI_RANK": "1"}).stderr == ""
    assert not list(scripted.folder.glob("out.*"))


def test_an_mpi_that_allows_no_threads_is_refused(shell):
    shim = BUILD / "tests" / "support" / "libsingle_threaded_mpi.so"
    told = shell(f'LD_PRELOAD="{shim}" "$0" {DUEL} -o out.h5', ranks=2, status=1).stderr
    assert "does not allow threads" in told


def test_more_threads_than_the_system_allows_are_a_clear_error(scripted):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    words = [*DUEL.split(), "-o", "out.h5", "--threads", 4096]
    told = scripted(*words, status=1, preexec_fn=limit).stderr
    assert "of 4096 threads" in told and "fewer --threads" in told
    assert not list(scripted.folder.glob("out.*"))


def test_a_report_of_several_parts_arrives_whole(scripted):
    # 750,000 trace rows are 18 MB, and a part is 16 MB, so no count comes near an int's limit.
    command = ["fight", ".", "--threads", 1]
    command += sets(contest={"cycles": 150000, "trace_every": 1, "min_rounds": 2})
    scripted(*command, "-o", "ranks.h5", ranks=2)
    scripted(*command, "-o", "alone.h5")
    assert 1 in column(scripted.folder / "ranks.h5", "timing/rank")
    assert_same_results(scripted.folder / "alone.h5", scripted.folder / "ranks.h5")
