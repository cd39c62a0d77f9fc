import io
import math
from statistics import mean

import pandas as pd
import pytest
from harness import BUILD, Program

import palestra
from palestra.colours import PALETTE
from palestra.ratings import Design, fit_ratings, share_interval
from palestra.studies import mean_amounts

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
    design = Design(results.variant(0)["rule"] != "fixed", bool(results.matches["stage"].any()))
    fitted = fit_ratings(entries, stored.index, design).values
    assert fitted == pytest.approx(stored.values, abs=0.11, nan_ok=True)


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


def test_a_field_too_large_to_fit_exactly_gets_the_same_pooled_ratings(played, monkeypatch):
    exact = palestra.league_table(palestra.open(played("round-robin")))[RATINGS].values
    monkeypatch.setattr("palestra.ratings.MOST_EXACT_PLAYERS", 4)
    sampled = palestra.league_table(palestra.open(played("round-robin")))[RATINGS].values
    assert sampled[:, 0] == pytest.approx(exact[:, 0], abs=0.11)
    assert sampled == pytest.approx(exact, abs=3)


def test_a_mean_of_few_replicates_has_students_interval():
    outcomes = pd.DataFrame({"species": "a", "seed": [1, 2, 3], "population": [27, 50, 22]})
    (row,) = mean_amounts(outcomes, ["species"], "population").itertuples()
    # The deviation is sqrt(223), and t is 4.303 for two degrees of freedom.
    assert (row.mean, row.low, row.high) == pytest.approx((33, 0, 33 + 4.303 * 8.622), abs=0.01)


def test_a_replicate_with_no_decided_round_gives_no_places(played):
    results = palestra.open(played("mostly-void"))
    decided = results.matches["winner"].count()
    assert 0 < decided < 20
    for line in palestra.league_table(results).itertuples():
        assert line.firsts == line.matches_won
        assert line.place == pytest.approx(1 + line.matches_lost / decided)


def test_a_species_with_no_decided_round_has_no_rating(played):
    assert palestra.league_table(palestra.open(played("all-void")))["rating"].isna().all()


def test_a_sweeps_share_pools_the_other_keys_and_counts_each_seed_once(played):
    results = palestra.open(played("sweep"))
    curves = palestra.sweep_curves(results, "world.void_chance")
    (point,) = curves[(curves["number"] == 0) & (curves["species"] == "s3")].itertuples()
    variants = results.sweep[results.sweep["number"] == 0]
    rounds = results.rounds.merge(results.matches[["match", "variant"]]).merge(variants["variant"])
    assert len(rounds) == 60
    assert point.mean == pytest.approx((rounds["winner"] == "s3").mean())
    assert rounds["seed"].nunique() == 30
    halves = 30 * point.mean, 30 * (1 - point.mean)
    assert (point.low, point.high) == pytest.approx(share_interval(*halves, False))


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
