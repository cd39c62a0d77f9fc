import io
import math
import re
from statistics import mean

import pandas as pd
import pytest
from harness import BUILD, ROOT, Program

import palestra
from palestra.colours import PALETTE
from palestra.ratings import fit_ratings

RATINGS = ["rating", "rating_low", "rating_high"]


def test_head_to_head_agrees_with_the_programs_cross_table(played, tmp_path):
    path = played("swiss")
    shown = Program(BUILD / "palestra", tmp_path)("show", path, "--csv", "--table", "cross").stdout
    expected = pd.read_csv(io.StringIO(shown), index_col="species").drop(columns="variant")
    table = palestra.head_to_head(palestra.open(path)).loc[expected.index, expected.columns]
    assert table.fillna(-1).values.tolist() == expected.fillna(-1).values.tolist()


def test_the_league_table_pools_replicates(played):
    results = palestra.open(played("round-robin"))
    table = palestra.league_table(results)
    assert table["place"].is_monotonic_increasing and len(table) == 5
    for line in table.itertuples():
        a, b = results.standings[results.standings["species"] == line.species].itertuples()
        assert line.place == (a.place + b.place) / 2
        assert line.rounds_won == a.rounds_won + b.rounds_won


@pytest.mark.parametrize("name", ["contest", "swiss", "errors", "partial", "twenty", "crowd"])
def test_the_fit_of_one_replicate_is_the_programs(played, name):
    results = palestra.open(played(name))
    stored = results.standings.query("replicate == 0").set_index("species")[RATINGS]
    entries = results.entries.merge(results.matches.query("replicate == 0")["match"])
    assert fit_ratings(entries, stored.index).values == pytest.approx(stored.values, abs=0.11)


def test_one_replicate_keeps_its_stored_ratings(played):
    results = palestra.open(played("fixed"))
    assert palestra.league_table(results)[RATINGS].equals(results.standings[RATINGS])


def test_many_short_replicates_close_in_on_the_true_rating(played):
    results = palestra.open(played("short-duels"))
    truth = 400 * math.log10(2) / 2  # odds of 2 to 1, and the mean is 0
    low, high = palestra.league_table(results).loc[0, ["rating_low", "rating_high"]]
    assert truth - 16 < low < truth < high < truth + 16
    curve = palestra.sweep_curves(results, measure="rating")
    assert curve.loc[0, ["low", "high"]].tolist() == [low, high]


def test_a_field_too_large_to_fit_has_mean_ratings_and_no_intervals(played, monkeypatch):
    monkeypatch.setattr("palestra.summary.MOST_SPECIES_FITTED", 4)
    results = palestra.open(played("round-robin"))
    best = palestra.league_table(results).iloc[0]
    own = results.standings.loc[results.standings["species"] == best["species"], "rating"]
    assert best["rating"] == pytest.approx(mean(own))
    assert math.isnan(best["rating_low"]) and math.isnan(best["rating_high"])


def test_a_replicate_with_no_decided_round_gives_no_places(played):
    results = palestra.open(played("mostly-void"))
    decided = results.matches["winner"].count()
    assert 0 < decided < 20
    for line in palestra.league_table(results).itertuples():
        assert line.firsts == line.matches_won
        assert line.place == pytest.approx(1 + line.matches_lost / decided)


def test_a_species_with_no_decided_round_has_no_rating(played):
    assert palestra.league_table(palestra.open(played("all-void")))["rating"].isna().all()


def test_a_sweeps_share_pools_the_other_keys_and_has_wilsons_interval(played):
    results = palestra.open(played("sweep"))
    curves = palestra.sweep_curves(results, "world.void_chance")
    (point,) = curves[(curves["number"] == 0) & (curves["species"] == "s3")].itertuples()
    variants = results.sweep[results.sweep["number"] == 0]
    rounds = results.rounds.merge(results.matches[["match", "variant"]]).merge(variants["variant"])
    assert len(rounds) == 60
    assert point.mean == pytest.approx((rounds["winner"] == "s3").mean())
    for end in (point.low, point.high):
        deviations = abs(point.mean - end) / math.sqrt(end * (1 - end) / 60)
        assert deviations == pytest.approx(1.96, abs=1e-3)


def test_a_studys_curve_is_the_population_at_the_end(played):
    results = palestra.open(played("study"))
    curves = palestra.sweep_curves(results)
    assert curves["number"].tolist() == [20, 30]
    for match, cycles in enumerate([20, 30]):
        traces = results.traces(match)
        assert curves["mean"][match] == mean(traces.loc[traces["cycle"] == cycles, "population"])


def test_colours_go_by_name(played):
    colours = palestra.colours(palestra.open(played("darwinbots")))
    assert (colours.pop("crusher"), colours.pop("hunter")) == tuple(PALETTE["animals"][:2])
    assert list(colours.values()) == PALETTE["plants"][:1]


def test_the_best_of_a_large_field_have_different_colours(played):
    results = palestra.open(played("crowd"))
    table, colours = palestra.league_table(results), palestra.colours(results)
    best = table.loc[table["place"] < table["place"][20], "species"]
    assert len({colours[name] for name in best}) == len(best) > 1
