"""Bad input is refused before any work, and nothing is overwritten unasked."""

import subprocess

import h5py
import pytest
from harness import (
    JOBS,
    MPI_ENVIRONMENT,
    assert_same_results,
    attribute,
    column,
    sets,
)

LEAGUE = ["fight", ".", "--format", "round-robin"]
OTHER_ENGINE = {"SCRIPTED_RULES_VERSION": "2"}


@pytest.mark.parametrize("ranks", [0, 3])
@pytest.mark.parametrize(
    "text, place",
    [
        ('[[species]]\nfile = "missing.txt"', "job.toml:2: error: there is no file"),
        ('[[species]]\nfile = "bad.txt"', "bad.txt:3: error: "),
        (
            '[world]\nsun_enrgy = 3\n[[species]]\nfile = "good.txt"',
            "job.toml:2: error: unknown key",
        ),
        ('[contest]\nmin_rounds = 0\n[[species]]\nfile = "good.txt"', "job.toml:2: error: min_r"),
    ],
)
def test_bad_input_gives_one_message_and_touches_nothing(palestra, text, place, ranks):
    files = {"job.toml": text, "bad.txt": "cond\nstart\n40000", "good.txt": "start", "out.h5": "x"}
    for name, content in files.items():
        (palestra.folder / name).write_text(content)
    done = palestra("run", "job.toml", "-o", "out.h5", "--fresh", ranks=ranks, status=2)
    assert done.stderr.startswith(place) and done.stderr.count("error") == 1
    assert {path.name: path.read_text() for path in palestra.folder.iterdir()} == files


@pytest.mark.parametrize(
    "words, cause",
    [
        (["fihgt"], "did you mean 'fight'"),
        (["fight", ".", "--frsh"], "did you mean '--fresh'"),
        (["fight", "."], "--output is missing"),
        (["fight", ".", "-o", "o.h5", "--threads", "0"], "from 1 to"),
        (["fight", ".", "-o", "o.h5", "--time-limit", "soon"], "1:30:00"),
        (["fight", ".", "-o", "o.h5", "--set", "seed"], "table.key=value"),
        (["fight", ".", "-o", "o.h5", "--set", "contest.rule=sprt"], "for duels"),
        (["fight", ".", "-o", "o.h5", "--reuse", "none.h5"], "no such file"),
        (["fight", ".", "-o", "nowhere/o.h5"], "folder does not exist"),
        (["fight", ".", "-o", "..", "--fresh"], "not a plain file"),
        (["fight", ".", "-o", "s1.script", "--fresh"], "one of the inputs"),
        (["run", "a.toml", "b.toml", "-o", "o.h5"], "one word too many"),
        (["show", "s1.script"], "not a Palestra results file"),
    ],
)
def test_a_bad_command_line_is_explained(scripted, words, cause):
    assert cause in scripted(*words, status=2).stderr
    assert not list(scripted.folder.glob("o.h5*"))


@pytest.mark.parametrize(
    "options, env, cause",
    [
        (["--seed", 2], {}, "seed was 1 and is 2"),
        (sets(world={"cycles": 20}), {}, "world.cycles was 10 and is 20"),
        (sets(contest={"min_rounds": 4}), {}, "lowered to 4"),
        ([], OTHER_ENGINE, "rules of scripted were corrected"),
    ],
)
def test_another_jobs_output_is_replaced_only_with_fresh(scripted, options, env, cause):
    out = scripted.folder / "out.h5"
    scripted(*LEAGUE, "-o", out)
    before = out.read_bytes()
    assert cause in scripted(*LEAGUE, *options, "-o", out, env=env, status=2).stderr
    assert out.read_bytes() == before
    scripted(*LEAGUE, *options, "-o", out, "--fresh", env=env)
    assert set(column(out, "timing/played_now")) == {1}


@pytest.mark.parametrize("name", ["out.h5", "out.h5.journal"])
def test_someone_elses_file_is_never_overwritten(scripted, name):
    (scripted.folder / name).write_text("my thesis")
    assert "--fresh" in scripted(*LEAGUE, "-o", "out.h5", status=2).stderr
    assert [path.read_text() for path in scripted.folder.glob("out.*")] == ["my thesis"]


def test_the_same_command_again_does_nothing(scripted):
    first = scripted(*LEAGUE, "-o", "out.h5")
    before = (scripted.folder / "out.h5").stat()
    again = scripted(*LEAGUE, "-o", "out.h5", ranks=2)
    assert again.stdout == first.stdout and "nothing to play" in again.stderr
    assert (scripted.folder / "out.h5").stat().st_ino == before.st_ino


@pytest.mark.parametrize(
    "before, after",
    [
        ("contest.min_rounds=5", "contest.min_rounds=30"),
        ("contest.max_rounds=8", "contest.max_rounds=40"),
        ("tournament.replicates=1", "tournament.replicates=3"),
        ("contest.win_cap=3", "contest.win_cap=0"),
        ("contest.win_cap=0", "contest.win_cap=2"),
    ],
)
def test_asking_for_more_goes_on_from_the_rounds_there(scripted, before, after):
    out = scripted.folder / "out.h5"
    scripted(*LEAGUE, "-o", out, "--set", before)
    old = set(column(out, "rounds/key"))
    scripted(*LEAGUE, "-o", out, "--set", after)
    assert column(out, "timing/played_now") == [key not in old for key in column(out, "rounds/key")]
    scripted(*LEAGUE, "-o", "fresh.h5", "--set", after)
    assert_same_results(out, scripted.folder / "fresh.h5")


def test_rounds_cut_off_by_a_win_cap_are_kept_for_later(scripted):
    for cap in (0, 1, 2):
        scripted(*LEAGUE, "-o", "out.h5", "--set", f"contest.win_cap={cap}")
    assert "played 0 rounds" in scripted(*LEAGUE, "-o", "out.h5").stderr


def test_an_output_that_is_a_link_stays_one(scripted):
    (scripted.folder / "scratch").mkdir()
    (scripted.folder / "out.h5").symlink_to("scratch/real.h5")
    scripted(*LEAGUE, "-o", "out.h5")
    assert (scripted.folder / "out.h5").is_symlink()
    assert attribute(scripted.folder / "scratch/real.h5", "complete") == 1


def test_a_skipped_challenger_is_not_replaced_by_the_next(scripted):
    (scripted.folder / "bad.script").write_text("nonsense")
    command = ["fight", "bad.script", "s1.script", "s2.script", "--format", "gauntlet"]
    assert "needs challengers" in scripted(*command, "--skip-bad", "-o", "o.h5", status=2).stderr


def test_rounds_of_another_engine_show_and_replay_but_are_not_reused(scripted):
    scripted(*LEAGUE, "-o", "old.h5", env=OTHER_ENGINE)
    assert "round-robin" in scripted("show", "old.h5").stdout
    refusal = scripted(*LEAGUE, "-o", "new.h5", "--reuse", "old.h5", status=2).stderr
    assert "version 2 there, 1 here" in refusal
    replayed = scripted("replay", "old.h5")
    assert "warning: its rounds were played under other rules" in replayed.stderr
    assert "matches." in replayed.stdout


def test_ranks_with_different_engines_refuse_to_start(scripted, monkeypatch):
    for name, value in MPI_ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    rank = [scripted.path, *LEAGUE, "-o", "out.h5"]
    command = ["mpirun", "--oversubscribe", "-np", "2", *rank]
    command += [":", "-np", "1", "env", "SCRIPTED_RULES_VERSION=2", *rank]
    done = subprocess.run(command, cwd=scripted.folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "rank 2 on" in done.stderr and "another engine signature" in done.stderr
    assert not list(scripted.folder.glob("out.*"))


def test_foreign_cut_newer_and_damaged_files_are_told_apart(scripted):
    folder = scripted.folder
    scripted(*LEAGUE, "-o", "good.h5")
    good = (folder / "good.h5").read_bytes()
    h5py.File(folder / "foreign.h5", "w").close()
    (folder / "cut.h5").write_bytes(good[: len(good) // 2])
    for name in ("newer.h5", "edited.h5"):
        (folder / name).write_bytes(good)
    with h5py.File(folder / "newer.h5", "r+") as file:
        file.attrs["format_version"] = 2
    with h5py.File(folder / "edited.h5", "r+") as file:
        file["entries/species"][0] = 99
    for name, cause in [
        ("foreign.h5", "not a Palestra results file"),
        ("cut.h5", "cut short"),
        ("newer.h5", "newer format_version 2"),
        ("edited.h5", "damaged"),
    ]:
        for words in (["show", name], ["replay", name], [*LEAGUE, "-o", name]):
            assert cause in scripted(*words, status=2).stderr


def test_a_replay_notices_a_wrong_digest_and_overwrites_only_replays(palestra):
    palestra("run", JOBS / "parchis" / "table.toml", "-o", "out.h5")
    for _ in range(2):
        palestra("replay", "out.h5", "--match", 0, "--round", 2, "--html", "page.html")
    assert "no replay" in palestra("replay", "out.h5", "--html", "out.h5", status=2).stderr
    assert "no round 999" in palestra("replay", "out.h5", "--round", 999, status=2).stderr
    with h5py.File(palestra.folder / "out.h5", "r+") as file:
        file["rounds/digest"][1] ^= 1
    assert "was stored" in palestra("replay", "out.h5", "--round", 2, status=1).stderr
