"""What a run writes is the same however it is run, and says what happened."""

import csv
import io
import json
import os
import pty
import re
import shutil
import subprocess

import h5py
import pytest
from harness import JOBS, REAL_BOTS, assert_same_results, attribute, column, sets
from palestra import open as open_results
from palestra.summary import league_table

BOTS = JOBS / "bots"
LEAGUE = ["fight", ".", "--format", "round-robin"]
SHORT = ["--preset", "aggressive", *sets(contest={"round_cycle_cap": 300})]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    "command",
    [
        ["fight", BOTS, "--format", "swiss", *SHORT],
        ["fight", BOTS / "hunter.txt", BOTS / "plague.txt", *SHORT]
        + sets(world={"dynamic_costs": "true", "dynamic_target": 500, "dynamic_sensitivity": 900}),
        ["run", JOBS / "life" / "league.toml", "--set", "contest.round_cycle_cap=100"],
        ["fight", JOBS / "parchis" / "species", "--format", "ladder"],
    ],
    ids=["swiss", "chain", "life", "ladder"],
)
def test_one_thread_two_ranks_and_five_ranks_give_equal_files(palestra, command):
    palestra(*command, "-o", "0.h5", "--threads", 1)
    for ranks in (2, 5):
        palestra(*command, "-o", f"{ranks}.h5", ranks=ranks)
        assert_same_results(palestra.folder / "0.h5", palestra.folder / f"{ranks}.h5")
    assert len(set(column(palestra.folder / "5.h5", "timing/rank"))) > 1 or "ladder" not in command
    assert "matches" in palestra("replay", "5.h5", "--match", 0, "--round", 3).stdout


def test_a_cost_multiplier_carries_from_round_to_round_and_across_a_resume(palestra):
    command = [
        "fight",
        BOTS / "hunter.txt",
        BOTS / "crusher.txt",
        *SHORT,
        "--set",
        "contest.rule=fixed",
    ]
    command += sets(world={"dynamic_costs": "true", "dynamic_target": 500})
    palestra(*command, "-o", "out.h5", "--set", "contest.min_rounds=2")
    for name in ("out.h5", "calm.h5"):
        palestra(*command, "-o", name, "--set", "contest.min_rounds=4", ranks=2)
    out = palestra.folder / "out.h5"
    assert_same_results(out, palestra.folder / "calm.h5")
    carried = column(out, "rounds/carry_out")
    assert column(out, "rounds/carry_in")[1:] == carried[:-1]
    assert 1 > carried[0] > carried[-1]


@pytest.mark.skipif(not REAL_BOTS.is_dir(), reason="there are no real bots beside the project")
def test_two_real_bots_play_an_f1_contest_whose_traces_tell_the_same_story(palestra):
    bots = [REAL_BOTS / "Animal_Minimalis.txt", REAL_BOTS / "Callidus(F1)(Shen)-05.04.05.txt"]
    done = palestra("fight", *bots, "--preset", "f1", "-o", "out.h5", ranks=2)
    assert re.match(r"Callidus.* wins \d+-\d+ under the margin rule", done.stdout)
    with h5py.File(palestra.folder / "out.h5") as file:
        rounds, traces = file["rounds"], file["traces"]
        for row, (first, count) in enumerate(zip(rounds["trace_offset"], rounds["trace_rows"])):
            assert set(traces["round"][first : first + count]) == {row}
            assert list(traces["population"][first : first + 3]) == [5, 5, 5]
            last = slice(first + count - 2, first + count)
            assert set(traces["cycle"][last]) == {rounds["cycles"][row]}
            alive = traces["species"][last][traces["population"][last] > 0]
            assert list(alive) == [rounds["winner"][row]]


def test_every_group_is_a_table_of_signed_compressed_columns(scripted):
    scripted(
        *LEAGUE, "-o", "out.h5", *sets(world={"void_chance": 0.2}, sweep={"world.cycles": [9]})
    )
    with h5py.File(scripted.folder / "out.h5") as file:
        for group in file.values():
            assert len({data.shape for data in group.values()}) == 1
            for data in group.values():
                assert data.ndim == 1 and data.shuffle and data.compression == "gzip"
                text = h5py.check_string_dtype(data.dtype)
                assert text.encoding == "utf-8" if text else data.dtype.kind in "if"
                assert h5py.h5g.get_objinfo(data.id).mtime == 0


def test_the_order_of_the_species_changes_no_match(scripted):
    scripted("fight", "s1.script", "s2.script", "s3.script", "-o", "a.h5")
    scripted("fight", "s3.script", "s1.script", "s2.script", "-o", "b.h5")
    digests = [column(scripted.folder / name, "rounds/digest") for name in ("a.h5", "b.h5")]
    assert digests[0] == digests[1]


def test_the_stored_job_plays_again_from_any_folder(palestra):
    palestra("run", JOBS / "parchis" / "table.toml", "-o", "a.h5")
    (palestra.folder / "job.toml").write_text(attribute(palestra.folder / "a.h5", "job"))
    palestra("run", "job.toml", "-o", "b.h5")
    assert_same_results(palestra.folder / "a.h5", palestra.folder / "b.h5")


@pytest.mark.parametrize("changed, matches", [("new", 5), ("s3", 4)])
def test_reuse_plays_only_the_new_or_edited_species_matches(scripted, changed, matches):
    folder, log = scripted.folder, scripted.folder / "started"
    scripted(*LEAGUE, "-o", "old.h5")
    (folder / f"{changed}.script").write_text("strength 2.5")
    command = [*LEAGUE, "-o", "reused.h5", "--reuse", "old.h5"]
    planned = scripted(*command, "--dry-run").stdout
    assert f"Would play {matches} matches" in planned and planned.count(changed) == matches
    assert not list(folder.glob("reused.*"))

    scripted(*command, env={"SCRIPTED_LOG": str(log)})
    scripted(*LEAGUE, "-o", "fresh.h5")
    out = folder / "reused.h5"
    assert_same_results(out, folder / "fresh.h5")
    species = column(out, "species/name").index(changed)
    entries = zip(column(out, "entries/match"), column(out, "entries/species"))
    own = {match for match, entrant in entries if entrant == species}
    started = set(map(int, log.read_text().split()))
    for match, seed in zip(column(out, "rounds/match"), column(out, "rounds/seed")):
        assert (seed in started) == (match in own)


def test_fouls_are_stored_shown_and_kept_through_reuse(palestra):
    command = ["fight", BOTS / "hunter.txt", BOTS / "plague.txt", "--preset", "f2"]
    shown = palestra(*command, "-o", "a.h5").stdout
    out = palestra.folder / "a.h5"
    assert "hunter wins" in shown and re.search(r"plague +making a virus", shown)
    assert "disqualification" in column(out, "rounds/ending")
    assert {column(out, "species/name")[row] for row in column(out, "fouls/species")} == {"plague"}
    assert min(column(out, "fouls/cycle")) > 0
    assert "played 0 rounds" in palestra(*command, "-o", "b.h5", "--reuse", "a.h5").stderr
    assert_same_results(out, palestra.folder / "b.h5")


def test_survival_takes_the_first_attempt_that_lives_and_counts_cycles_on(scripted):
    command = ["fight", "s1.script", "--format", "survival", "-o", "out.h5", "--threads", 16]
    shown = scripted(*command, *sets(contest={"cycles": 50}, world={"void_chance": 0.9})).stdout
    endings, cycles, firsts = (
        column(scripted.folder / "out.h5", f"rounds/{name}")
        for name in ("ending", "cycles", "first_cycle")
    )
    assert len(endings) > 2 and endings == ["extinction"] * (len(endings) - 1) + ["completed"]
    assert firsts == [1 + sum(cycles[:row]) for row in range(len(cycles))]
    assert shown == f"Attempt {len(endings)} survived.\n"


def test_survivors_load_again_as_the_same_species(palestra):
    shutil.copy(BOTS / "hunter.txt", palestra.folder)
    palestra(
        "fight",
        "hunter.txt",
        "--preset",
        "modern",
        "--format",
        "survival",
        "-o",
        "a.h5",
        "--set",
        "contest.cycles=200",
    )
    palestra("replay", "a.h5", "--survivors", "left")
    palestra("fight", "left", "-o", "b.h5", "--set", "contest.cycles=1")
    prints = [
        set(column(palestra.folder / name, "species/fingerprint")) for name in ("a.h5", "b.h5")
    ]
    assert prints[0] == prints[1]
    assert "no empty folder" in palestra("replay", "a.h5", "--survivors", "left", status=2).stderr


def test_probe_shows_placed_bots_and_a_change_in_mid_round(palestra):
    (palestra.folder / "job.toml").write_text(
        "[world]\nbrownian_motion = 0\n[[change]]\ncycle = 3\ncost.store = 100\n"
        "[[species]]\nname = '=1+1'\nsource = 'start 7 50 store stop'\nat = [[500, 600, 0]]\n"
    )
    shown = palestra("probe", "job.toml", "--cycles", 4, "--cells", ".nrg,50").stdout
    assert shown.startswith('cycle,bot,species,x,y,energy,body,.nrg,50\n1,1,"\'=1+1",500,600,3000,')
    assert [row[".nrg"] for row in table(shown)] == ["3000", "3000", "2900", "2800"]
    assert (
        "did you mean"
        in palestra("probe", "job.toml", "--cycles", 1, "--cells", ".nrgy", status=2).stderr
    )


def test_check_warns_and_strict_fails_while_run_mentions_it_in_a_line(palestra):
    (palestra.folder / "typo.txt").write_text("cond\n*.nrg 5 =>\nstart 1 .upp store stop\n")
    checked = palestra("check", "typo.txt")
    assert "typo.txt:2: warning" in checked.stderr and "typo.txt:3: warning" in checked.stderr
    assert "1 gene" in checked.stdout
    assert "typo.txt:3: error" in palestra("check", "typo.txt", "--strict", status=2).stderr
    played = palestra("fight", "typo.txt", "-o", "out.h5", "--set", "contest.cycles=1")
    assert "2 warnings in 1 species file" in played.stderr and "typo.txt" not in played.stderr
    assert palestra("check", BOTS, "--strict").stderr == ""
    assert "virus" in palestra("check", BOTS / "plague.txt", "--preset", "f2").stderr


def test_exports_agree_with_the_file_and_keep_names_as_text(scripted):
    names = ["</script><b>Ñandú", "=1+1", "$x_1$", 'a, "b"']
    (scripted.folder / "job.toml").write_text(
        '[tournament]\nformat = "round-robin"\n[sweep]\n"world.cycles" = [10, 30]\n'
        + "".join(f"[[species]]\nname = '{name}'\nsource = ''\n" for name in names)
    )
    scripted("run", "job.toml", "-o", "out.h5")
    out = scripted.folder / "out.h5"
    ranked = [names[row] for row in column(out, "standings/species")]
    exported = json.loads(scripted("show", out, "--json").stdout)
    assert [row["species"] for row in exported["standings"]] == ranked
    assert [row["verdict"] for row in exported["matches"]] == column(out, "matches/verdict")
    assert exported["variants"][1]["settings"] == "world.cycles = 30"

    as_text = {name: "'=1+1" if name == "=1+1" else name for name in names}
    rows = table(scripted("show", out, "--csv").stdout)
    assert [row["species"] for row in rows] == [as_text[name] for name in ranked]
    assert [float(row["rating"]) for row in rows] == column(out, "standings/rating")
    rows = table(scripted("show", out, "--csv", "--table", "matches").stdout)
    assert [int(row["wins"]) for row in rows] == column(out, "entries/wins")
    rows = table(scripted("show", out, "--csv", "--table", "cross").stdout)
    won = sum(int(row[name] or 0) for row in rows for name in as_text.values())
    assert won == sum(column(out, "entries/wins"))
    shown = scripted("show", out).stdout
    assert "Variant 1: world.cycles = 30" in shown and all(name in shown for name in names)


def test_a_terminal_gets_a_bar_and_a_log_plain_lines(scripted):
    slow = sets(contest={"rule": "fixed", "min_rounds": 25}, world={"cycle_seconds": 0.01})
    command = ["fight", "s1.script", "s2.script", *slow, "--fresh", "-o", "out.h5", "--threads"]
    log = scripted(*command, 1).stderr
    assert re.search(r"palestra: +\d+% +\d+ rounds", log) and "\033" not in log
    screen, terminal = pty.openpty()
    subprocess.run(
        [scripted.path, *command, "25"], cwd=scripted.folder, stderr=terminal, check=True
    )
    assert os.read(screen, 4096).startswith(b"\r[   ")


def test_show_names_no_winner_that_has_won_no_round(scripted):
    void = sets(world={"void_chance": 1}, contest={"max_rounds": 5})
    shown = scripted("fight", ".", "--format", "ladder", "-o", "out.h5", *void).stdout
    assert shown.startswith("No round has had a winner.\n")


def test_show_and_the_python_package_pool_replicates_alike(scripted):
    shown = scripted(*LEAGUE, "-o", "out.h5", "--set", "tournament.replicates=20").stdout
    lines = [line.split() for line in shown.splitlines()[-5:]]
    with open_results(scripted.folder / "out.h5") as results:
        pooled = league_table(results)
    assert [line[1] for line in lines] == list(pooled["species"])
    for at, name in [(0, "place"), (2, "rating"), (3, "rating_low"), (-1, "firsts")]:
        assert [float(line[at]) for line in lines] == pytest.approx(list(pooled[name]), abs=0.6)
