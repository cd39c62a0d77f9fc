"""`compare`, sweeps of a species' text, the summary of a study, and output for forums."""

import csv
import json
import re

import pytest
from harness import JOBS, sets

FIELD = ["s2.script", "s3.script", "s4.script"]
BOTS = JOBS / "bots"


def test_two_versions_get_a_verdict_against_one_field(scripted):
    (scripted.folder / "giant.script").write_text("strength 40\n")
    (scripted.folder / "near.script").write_text("strength 1.2\n")
    for old, new, verdict in [
        ("s1", "giant", "Verdict: better"),
        ("giant", "s1", "Verdict: worse"),
        ("s1", "near", r"annot tell.*about \d+ more rounds"),
    ]:
        told = scripted("compare", f"{old}.script", f"{new}.script", "--against", *FIELD).stdout
        assert re.search(verdict, told) and all(name[:2] in told for name in FIELD)


def test_two_results_files_give_the_same_verdict(scripted):
    for name, strength in (("old", 1), ("new", 40)):
        (scripted.folder / "mine.script").write_text(f"strength {strength}\n")
        rounds = sets(contest={"rule": "fixed", "min_rounds": 20})
        gauntlet = ["fight", "mine.script", *FIELD, "--format", "gauntlet"]
        scripted(*gauntlet, *rounds, "-o", f"{name}.h5")
    assert "Verdict: better" in scripted("compare", "old.h5", "new.h5").stdout


def test_two_seasons_show_who_and_what_changed(scripted):
    league = ["--format", "round-robin", *sets(contest={"rule": "fixed", "min_rounds": 30})]
    scripted("fight", "s1.script", *FIELD, *league, "-o", "old.h5")
    (scripted.folder / "s2.script").write_text("strength 90\n")
    scripted("fight", "s5.script", *FIELD, *league, "--seed", 2, "-o", "new.h5")
    told = scripted("compare", "old.h5", "new.h5").stdout
    for name, word in {"s5": "new", "s1": "withdrawn", "s2": "edited"}.items():
        assert re.search(f"{name}.*{word}|{word}.*{name}", told, re.IGNORECASE), told
    assert "seed" in told and "chance" in told


def test_a_newcomer_is_no_version_of_one_that_withdrew_unless_in_a_duel(scripted):
    def compared(rivals, format):
        for own in ("s1", "s5"):
            species = [f"{own}.script", *rivals]
            scripted("fight", *species, "--format", format, "-o", f"{own}.h5", "--fresh")
        return json.loads(scripted("compare", "s1.h5", "s5.h5", "--json").stdout)

    league, duel = compared(FIELD, "round-robin"), compared(FIELD[:1], "contest")
    assert league["versions"] is None and len(league["seasons"]["entrants"]) == 5
    assert (duel["versions"]["before"], duel["versions"]["after"]) == ("s1", "s5")


def test_the_only_entrant_that_was_edited_is_also_compared_with_itself(scripted):
    for name, strength in (("old", 1), ("new", 40)):
        (scripted.folder / "mine.script").write_text(f"strength {strength}\n")
        scripted("fight", "mine.script", *FIELD, "--format", "round-robin", "-o", f"{name}.h5")
    told = json.loads(scripted("compare", "old.h5", "new.h5", "--json").stdout)
    assert told["seasons"] and told["versions"]["after"] == "mine"


def test_a_sweep_of_a_constant_prints_one_table_and_points_out_equal_variants(palestra):
    (palestra.folder / "mine.txt").write_text(
        "def pace 10\ndef unused 1\ncond start .pace .up store 50 .repro store stop\n"
    )
    duel = ["fight", "mine.txt", BOTS / "hunter.txt", "-o", "out.h5", "--fresh"]
    duel += sets(contest={"rule": "fixed", "min_rounds": 2, "round_cycle_cap": 50})
    told = palestra(*duel, "--set", "sweep.species.mine.def.pace=[0,10,30]").stdout
    assert "Difference" in told and told.count("def.pace = ") == 3 and "identical" not in told
    told = palestra(*duel, "--set", "sweep.species.mine.def.unused=[1,2]").stdout
    assert "Variants 0 and 1 gave identical rounds" in told
    refusal = palestra(*duel, "--set", "species.mine.def.speed=3", status=2).stderr
    assert "pace" in refusal and "unused" in refusal


def test_long_names_are_offered_whole_and_keep_a_sweeps_table_narrow(palestra):
    names = [f"{word} 1.0 (F1)(Somebody)-21.04.08" for word in ("Locust", "Ant", "Bee", "Wasp")]
    for name in names:
        (palestra.folder / f"{name}.txt").write_text("def pace 1\nstart .pace .up store stop")
    gauntlet = ["fight", *(f"{name}.txt" for name in names), "--format", "gauntlet", "-o", "o.h5"]
    gauntlet += sets(contest={"rule": "fixed", "min_rounds": 1, "round_cycle_cap": 10})

    def swept(name, *options, status=0):
        key = f"sweep.species.{name}.def.pace"
        return palestra(*gauntlet, "--set", f"{key}=[5, 50]", *options, status=status)

    assert all(name in swept("Hornet", status=2).stderr for name in names)
    whole = re.search("the whole name: '(.*)'", swept("locust", status=2).stderr)[1]
    assert swept(whole, "--dry-run").stdout.count(f"variant 1: species.{whole}.def.pace = 50") == 3
    told = swept(whole).stdout
    assert f"  A: {names[1]}\n" in told
    assert len(re.search(r".*Variant +A +B +C +All.*", told)[0]) < 80


def test_a_study_says_who_survived(palestra):
    (palestra.folder / "pair.rle").write_text("2o!")
    (palestra.folder / "block.rle").write_text("2o$2o!")
    study = sets(contest={"cycles": 30}, tournament={"replicates": 3})
    told = palestra("fight", "pair.rle", "block.rle", *study, "-o", "o.h5").stdout
    assert "pair died out" in told
    rows = csv.DictReader(palestra("show", "o.h5", "--csv").stdout.splitlines())
    assert {row["species"]: (row["survived"], row["population"]) for row in rows} == {
        "pair": ("0", "0.0"),
        "block": ("3", "4.0"),
    }


def test_a_clean_sweep_is_clear_and_a_narrow_win_is_not_passed_off_as_evidence(scripted):
    (scripted.folder / "giant.script").write_text("strength 1000000\n")
    rounds = sets(contest={"rule": "fixed", "min_rounds": 20})
    told = scripted("fight", "s1.script", "giant.script", *rounds, "-o", "a.h5").stdout
    assert "20-0" in told and "giant is really better" in told
    cap = sets(contest={"win_cap": 3})
    told = scripted("fight", "s1.script", "giant.script", *cap, "-o", "b.h5").stdout
    assert "giant wins 3-0" in told and "may be chance" in told


def test_a_gauntlet_leads_with_its_challenger(scripted):
    told = scripted("fight", "s1.script", *FIELD, "--format", "gauntlet", "-o", "out.h5").stdout
    assert told.startswith("s1 won ") and re.search(r"challenger +s1", told)


@pytest.mark.parametrize(
    "markup, harmful", [("markdown", r"(?<!\\)(<i>|\|x|\*x)"), ("bbcode", r"\[i\]x")]
)
def test_names_stay_text_in_what_is_pasted_into_a_forum(scripted, markup, harmful):
    names = ["<i>x", "[i]x", "a|x", "*x*", "Ñandú"]
    entries = (f"[[species]]\nname = '{name}'\nsource = 'strength 1'\n" for name in names)
    (scripted.folder / "job.toml").write_text("world.type = 'scripted'\n" + "".join(entries))
    for seed in (1, 2):
        league = ["--set", "tournament.format=round-robin", "--set", f"seed={seed}"]
        scripted("run", "job.toml", *league, "-o", f"{seed}.h5")
    for words in (["show", "1.h5"], ["compare", "1.h5", "2.h5"]):
        told = scripted(*words, f"--{markup}").stdout
        assert "Ñandú" in told and ("[table]" if markup == "bbcode" else "| ") in told
        assert not re.search(harmful, told)
