"""Statistics, genomes and lineage, from the program to Python and the report."""

import re

import pandas as pd
import pytest
from harness import BUILD, JOBS, Program, assert_same_results, column, sets, wait_until

import palestra
from palestra.report.command import main

STUDY = ["run", JOBS / "darwinbots-evolution.toml", "--set", "contest.cycles=1500"]
RECORDS = sets(contest={"statistics": "true", "keep_genomes": 3, "lineage": "true"})


def test_they_change_no_digest_and_are_the_same_on_any_ranks_and_when_reused(played, tmp_path):
    program = Program(BUILD / "palestra", tmp_path)
    program(*STUDY, "-o", "plain.h5")
    assert column(tmp_path / "plain.h5", "rounds/digest") == column(
        played("mutating"), "rounds/digest"
    )
    assert palestra.open(tmp_path / "plain.h5").statistics.empty
    program(*STUDY, *RECORDS, "-o", "ranks.h5", ranks=3)
    told = program(*STUDY, *RECORDS, "-o", "reused.h5", "--reuse", "ranks.h5").stderr
    assert "played 0 rounds" in told
    for name in ("ranks.h5", "reused.h5"):
        assert_same_results(played("mutating"), tmp_path / name)


def test_the_statistics_agree_with_the_traces_and_carry_the_swept_value(played):
    results = palestra.open(played("mutating"))
    keys = ["match", "number", "cycle", "species"]
    table = results.statistics.merge(results.traces(None)[[*keys, "population"]], on=keys)
    founders = table.groupby(["match", "species"])["population"].transform("first")
    assert (founders + table["births"] - table["deaths"]).tolist() == table["population"].tolist()
    last = table.query("cycle == 1500 and species == 'hunter'")
    assert last["world.mutation_multiplier"].tolist() == [0.25, 1, 4]
    assert last["genotypes"].iloc[2] > last["genotypes"].iloc[0] and last["generation"].min() > 1
    assert "mean length of the DNA" in results.statistics_legend["meaning"].tolist()


@pytest.mark.parametrize("job", ["grid/ecosystem", "life/soups", "parchis/table"])
def test_each_world_has_statistics_and_refuses_what_it_lacks(tmp_path, job):
    program = Program(BUILD / "palestra", tmp_path)
    command = ["run", JOBS / f"{job}.toml", *sets(contest={"cycles": 200, "min_rounds": 1})]
    program(*command, "--set", "contest.statistics=true", "-o", "out.h5")
    results = palestra.open(tmp_path / "out.h5")
    assert len(results.statistics) == len(results.traces(None))
    assert results.statistics[results.statistics_legend["name"]].any().all()
    refusal = program(*command, "--set", "contest.lineage=true", "--dry-run", status=2)
    assert "lineage makes no sense" in refusal.stderr


def test_a_genome_comes_with_its_diff_and_its_line_of_descent(played):
    results = palestra.open(played("mutating"))
    genomes = palestra.genomes(results, 2).query("species == 'hunter'")
    assert len(genomes) == 3 and genomes["count"].is_monotonic_decreasing
    tree = palestra.lineage(results, 2)
    living = tree.table.query("living > 0 and species == 'hunter'")
    assert set(genomes["source"]) <= {tree.source(each) for each in living.index}
    (founder,) = tree.table.query("parent == -1 and species == 'hunter'").index
    population = results.traces(2).query("species == 'hunter'")["population"].iloc[-1]
    assert tree.table.at[founder, "descendants"] == living["living"].sum() == population
    for row in genomes.itertuples():
        assert (row.diff == "") == (row.source == tree.source(founder))
    assert any(re.search(r"^\+[^+]", diff, re.MULTILINE) for diff in genomes["diff"])


def test_lineage_is_exported_as_the_alife_standard_and_as_newick(played, tmp_path):
    rows = {"id": [0, 3, 4, 9], "parent": [-1, 0, 0, 4], "first_cycle": [0, 5, 7, 17]}
    table = pd.DataFrame(rows).set_index("id").assign(species=["it's"] + 3 * ["a"])
    assert palestra.Lineage(table, 20).newick() == "((a-3:5,(a-9:10)a-4:7)'it''s-0':0);"
    tree = palestra.lineage(palestra.open(played("mutating")), 2)
    tree.to_csv(tmp_path / "tree.csv")
    read = pd.read_csv(tmp_path / "tree.csv")
    assert list(read.columns[:3]) == ["id", "ancestor_list", "origin_time"]
    assert set(read["ancestor_list"]) <= {"[none]", *(f"[{each}]" for each in read["id"])}
    assert tree.newick().count(":") == len(read) > 10


def test_the_report_draws_statistics_and_lineage_and_quotes_no_dna(played, tmp_path, browser):
    assert main([str(played("mutating")), "-o", str(tmp_path / "report.html")]) == 0
    browser.use_screen("phone")
    browser.visit(tmp_path / "report.html", "#match=2")
    wanted = {"Lineage", "Line of descent", "DNA length", "Genotypes"}
    wait_until(lambda: wanted <= set(browser.texts("figure h3")), 20)
    assert browser.cut_texts() == [] and "became" not in (tmp_path / "report.html").read_text()
    browser.assert_quiet()


def test_the_report_overlays_the_replicates_of_a_study(played, tmp_path):
    assert main([str(played("survival")), "-o", str(tmp_path / "report.html")]) == 0
    assert "The first round of each of 4 replicates." in (tmp_path / "report.html").read_text()


def test_changes_that_lie_far_apart_are_told_one_by_one(tmp_path):
    study = [*sets(contest={"cycles": 300}, world={"mutation_multiplier": 30}), *RECORDS]
    Program(BUILD / "palestra", tmp_path)(*STUDY, *study, "-o", "out.h5")
    told = palestra.lineage(palestra.open(tmp_path / "out.h5")).table["mutation"]
    places = told.str.extract(r"at token (\d+), .* at token (\d+)").dropna().astype(int)
    assert (places[0] < places[1]).all() and (places[1] - places[0]).max() > 20
