import csv
import io
import os
import shutil
import tracemalloc

import h5py
import pandas as pd
import pytest
from harness import BUILD, Program, column

import palestra


def listed(series):
    return [None if pd.isna(value) else value for value in series]


def named(path, name):
    names = column(path, "species/name")
    return [names[row] if row >= 0 else None for row in column(path, name)]


@pytest.mark.parametrize("table", ["matches", "entries", "rounds", "standings"])
def test_a_table_has_the_stored_values_with_names_for_species(played, table):
    path = played("round-robin")
    frame = getattr(palestra.open(path), table)
    with h5py.File(path) as file:
        stored = set(file[table]) - {"trace_offset", "trace_rows", "winner_position"}
    for name in stored:
        read = named if name in ("species", "winner") else column
        assert listed(frame[name]) == listed(read(path, f"{table}/{name}")), name


def test_standings_agree_with_what_the_program_shows(played, tmp_path):
    shown = Program(BUILD / "palestra", tmp_path)("show", played("swiss"), "--csv").stdout
    expected = pd.read_csv(io.StringIO(shown)).drop(columns="settings")
    standings = palestra.open(played("swiss")).standings[expected.columns]
    assert standings.values.tolist() == expected.values.tolist()


def test_species_say_which_is_the_plant(played):
    species = palestra.open(played("darwinbots")).species
    assert sorted(species.loc[species["competes"], "name"]) == ["crusher", "hunter"]
    assert species["plant"].tolist() == (~species["competes"]).tolist()
    assert species["plant"].sum() == 1


def test_the_traces_of_all_matches_are_the_stored_traces(played):
    path = played("cup")
    results = palestra.open(path)
    traces = pd.concat(results.traces(match) for match in results.matches["match"])
    assert traces["species"].tolist() == named(path, "traces/species")
    for name in ("cycle", "population", "energy"):
        assert traces[name].tolist() == column(path, f"traces/{name}")
    for name in ("match", "number"):
        of_round = column(path, f"rounds/{name}")
        assert traces[name].tolist() == [of_round[row] for row in column(path, "traces/round")]


@pytest.mark.parametrize("asked, numbers", [(3, [3]), ([5, 1, 2, 2], [1, 2, 5]), ([], [])])
def test_traces_load_by_round(played, asked, numbers):
    results = palestra.open(played("round-robin"))
    whole = results.traces(match=4)
    expected = whole[whole["number"].isin(numbers)]
    assert results.traces(match=4, round=asked).values.tolist() == expected.values.tolist()


def test_one_round_loads_without_the_others(played):
    path = played("long")
    one_column = 8 * len(column(path, "traces/energy"))
    tracemalloc.start()
    trace = palestra.open(path).traces(round=39999)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert set(trace["number"]) == {39999}
    assert peak < one_column / 2


@pytest.mark.parametrize(
    "ask, message",
    [
        (lambda results: results.traces(10), "no match 10; they are numbered from 0 to 9"),
        (lambda results: results.match(-1), "no match -1"),
        (lambda results: results.traces(0, 0), "no round 0 in match 0; it has 6, numbered from 1"),
        (lambda results: results.traces(0, [1, 7]), "no round 7"),
        (lambda results: results.matches_of("s9"), "no species 's9'"),
        (lambda results: palestra.league_table(results, 1), "no variant 1"),
        (palestra.sweep_curves, "no sweep"),
        (lambda results: results.read_rounds(0, ["winners"]), "no column 'winners'; choose from"),
        (lambda results: palestra.plot.durations(results, unit="rank"), "no unit 'rank'"),
        (lambda results: palestra.plot.population(results, value="cycle"), "no value 'cycle'"),
    ],
)
def test_asking_for_what_is_not_there_says_so(played, ask, message):
    with pytest.raises(palestra.ResultsError, match=message):
        ask(palestra.open(played("fixed")))


@pytest.mark.parametrize("asked", ["12", [1.7]])
def test_a_round_that_is_no_integer_is_not_taken_for_another(played, asked):
    with pytest.raises(TypeError):
        palestra.open(played("fixed")).traces(0, asked)


@pytest.mark.parametrize("asked", ["cycles", ["cycles"], pd.Index(["cycles"])])
def test_rounds_load_by_column(played, asked):
    assert list(palestra.open(played("fixed")).read_rounds(columns=asked)) == ["cycles", "file"]


def test_tables_may_be_sorted_in_place_and_given_columns(played, ax):
    results, fresh = palestra.open(played("sweep")), palestra.open(played("sweep"))
    for table in (results.matches, results.entries, results.variants):
        table["mine"] = 1
        table.sort_index(ascending=False, inplace=True)
    assert results.match(0) == fresh.match(0)
    assert results.variant(0)["label"] == fresh.variant(0)["label"]
    assert palestra.head_to_head(results).equals(palestra.head_to_head(fresh))
    bars = [bar.get_width() for bar in palestra.plot.endings(results, 0, ax).patches]
    assert bars == fresh.read_rounds(0)["ending"].value_counts().tolist()


def test_a_match_is_found_by_its_species(played):
    results = palestra.open(played("fixed"))
    assert len(results.matches_of("s1")) == 4
    (match,) = results.matches_of("s4", "s2")["match"]
    assert set(results.match(match).wins) == {"s2", "s4"}


def test_notes_and_fouls_name_their_rounds(played):
    results = palestra.open(played("round-robin"))
    void = results.rounds[results.rounds["ending"] == "void"]
    keys = ["match", "number"]
    assert results.notes[keys].values.tolist() == void[keys].values.tolist() != []
    assert results.fouls.empty
    fouls = palestra.open(played("fouls")).fouls
    assert set(fouls["species"]) == {"leech"}
    assert set(fouls["number"]) <= {1, 2, 3, 4}


def test_a_partial_file_has_the_rounds_played_so_far(played):
    results = palestra.open(played("partial"))
    assert not results.complete
    assert "unfinished" in set(results.matches["verdict"])
    assert len(results.rounds) == results.matches["rounds"].sum()


def test_a_file_with_no_round_has_empty_tables_with_their_columns(played):
    results, full = palestra.open(played("unstarted")), palestra.open(played("duel"))
    assert results.rounds.empty and results.traces().empty
    assert list(results.rounds) == list(full.rounds)
    assert list(results.traces()) == list(full.traces())


def test_results_stay_the_same_when_a_run_replaces_the_file(played, tmp_path):
    path = shutil.copy(played("duel"), tmp_path / "out.h5")
    results = palestra.open(path)
    shutil.copy(played("swiss"), tmp_path / "new.h5").replace(path)
    assert results.rounds["digest"].tolist() == column(played("duel"), "rounds/digest")


def test_a_job_array_keeps_few_files_open(played, tmp_path, monkeypatch):
    monkeypatch.setattr("palestra.results.MOST_FILES_OPEN", 2)
    for task in range(6):
        shutil.copy(played("duel"), tmp_path / f"{task}.h5")
    monkeypatch.chdir(tmp_path)
    results = palestra.open("*.h5")
    monkeypatch.chdir("/proc/self/fd")
    assert results.rounds["digest"].tolist() == 6 * column(played("duel"), "rounds/digest")
    assert results.traces(5)["energy"].tolist() == column(played("duel"), "traces/energy")
    held = [os.readlink(number) for number in os.listdir() if os.path.exists(number)]
    assert sum(path.startswith(str(tmp_path.resolve())) for path in held) == 2

    shutil.copy(played("swiss"), tmp_path / "5.h5")
    with pytest.raises(palestra.ResultsError, match="5.h5: this file has changed"):
        results.traces(5)


def test_closed_results_say_so(played):
    with palestra.open(played("duel")) as results:
        assert len(results.matches) == 1
    with pytest.raises(palestra.ResultsError, match="has been closed"):
        results.traces()


def test_files_that_differ_in_seed_are_replicates(played):
    first, second = played("seed-2"), played("seed-10")
    both, alone = palestra.open(first.with_name("seed-*.h5")), palestra.open(second)
    assert both.files["seed"].tolist() == [2, 10]
    assert both.variants["replicates"].tolist() == [2]
    assert len(both.species) == 5
    assert both.matches["match"].tolist() == list(range(20))
    assert both.matches["match_in_file"].tolist() == 2 * list(range(10))
    assert both.matches["replicate"].tolist() == 10 * [0] + 10 * [1]
    assert both.match(13).wins == alone.match(3).wins
    assert both.traces(13).equals(alone.traces(3).assign(match=13, replicate=1))
    assert both.rounds.groupby("match").size().tolist() == both.matches["rounds"].tolist()


def test_files_that_differ_in_a_setting_are_a_sweep(played):
    results = palestra.open([played("seed-2"), played("longer-rounds")], played("seed-10"))
    assert results.variants["label"].tolist() == ["world.cycles = 10", "world.cycles = 50"]
    assert results.variants["replicates"].tolist() == [2, 1]
    assert results.sweep["number"].tolist() == [10, 50]


def test_files_of_different_worlds_are_not_a_sweep_of_every_setting(played):
    results = palestra.open(played("life"), played("parchis"))
    assert results.variants["label"].tolist() == ['world.type = "life"', 'world.type = "parchis"']


def test_a_copy_of_a_file_is_not_more_evidence(played, tmp_path):
    copy = shutil.copy(played("duel"), tmp_path)
    variants = palestra.open(played("duel"), copy).variants
    assert variants["replicates"].tolist() == [1, 1]
    assert variants["label"].tolist() == [str(played("duel")), copy]


def test_names_open_as_text_from_a_csv(played, odd_names, tmp_path):
    results = palestra.open(played("odd-names"))
    assert sorted(results.species["name"]) == sorted(odd_names)
    palestra.to_csv(palestra.head_to_head(results), tmp_path / "cross.csv")
    assert (tmp_path / "cross.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO((tmp_path / "cross.csv").read_text("utf-8-sig"))))
    as_text = sorted(["</script><b>Ñandú", "'=1+1", "$x_1$", "_quiet  & 漢"])
    assert sorted(rows[0][1:]) == sorted(row[0] for row in rows[1:]) == as_text


def test_one_column_can_be_saved(tmp_path):
    palestra.to_csv(pd.Series(["=1+1"], name="species"), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == '"species"\n"\'=1+1"\n'


def test_a_csv_leaves_negative_numbers_alone(tmp_path):
    palestra.to_csv(pd.DataFrame({"a": [" -x", "@y"], "b": [-1.5, 2]}), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == '"a","b"\n"\' -x",-1.5\n"\'@y",2.0\n'
