import io
import math
import re
from statistics import mean

import pandas as pd
import pytest
from harness import BUILD, ROOT, Program

import palestra
from palestra.colours import ANIMAL_COLOURS, PLANT_COLOURS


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
        assert line.rating == pytest.approx((a.rating + b.rating) / 2)
        width = math.hypot(a.rating_high - a.rating_low, b.rating_high - b.rating_low) / 2
        assert line.rating_high - line.rating_low == pytest.approx(width)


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


def test_colours_are_the_viewers_and_go_by_name(played):
    script = (ROOT / "src/cli/viewer/viewer.js").read_text()
    for name, palette in {"ANIMAL": ANIMAL_COLOURS, "PLANT": PLANT_COLOURS}.items():
        assert re.findall(r"#\w{6}", re.search(name + r"_COLOURS = \[[^]]*", script)[0]) == palette
    colours = palestra.colours(palestra.open(played("darwinbots")))
    assert (colours.pop("crusher"), colours.pop("hunter")) == tuple(ANIMAL_COLOURS[:2])
    assert list(colours.values()) == PLANT_COLOURS[:1]


def test_the_best_of_a_large_field_have_different_colours(played):
    results = palestra.open(played("crowd"))
    table, colours = palestra.league_table(results), palestra.colours(results)
    best = table.loc[table["place"] < table["place"][20], "species"]
    assert len({colours[name] for name in best}) == len(best) > 1
