"""What the report says. test_report_in_browser.py has what a reader can do with it."""

import html
import io
import re
import shutil
import tomllib

import pandas as pd
import pytest
from harness import BUILD, JOBS, Program, sets

import palestra
from palestra.report.charts import Axis
from palestra.report.command import main
from palestra.report.matches import leading_matches
from palestra.report.page import page
from palestra.report.privacy import public_job, without_folders
from palestra.report.sentences import certainty_sentence, headline, rule_sentence
from palestra.report.standings import duels, merits, triples
from palestra.vocabulary import vocabulary

pytestmark = pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")


def headings(path):
    return set(re.findall(r"<th [^>]*>([^<]*)", path.read_text()))


@pytest.mark.parametrize(
    "name, sentence",
    [
        ("duel", r"s5 beats s1 \d+–\d+ under the margin rule\."),
        ("duels", r"s3 wins \d+ of 40 replicates\."),
        ("twenty", r"Undecided under the margin rule: .* (leads|are level at) (\d+–){3}…"),
        ("crowd", r".* (wins|share first place in) the swiss of 500 species\."),
        ("round-robin", r".* the round-robin of 5 species.*"),
        ("study", r"No contest: 6 rounds in 2 variants\."),
        ("survival", r"An attempt survived in 4 of 4 replicates\."),
        ("unstarted", r"Unfinished under the margin rule: s2 and s3 are level at 0–0\."),
        ("partial", r".* so far\."),
        ("void-ladder", r"s5 comes first in 1 of 2 variants\."),
        ("odd-names", r"</script><b>Ñandú comes first in each of the 2 variants\."),
    ],
)
def test_the_verdict_is_one_sentence(played, name, sentence):
    assert re.fullmatch(sentence, headline(palestra.open(played(name))))


def test_the_verdict_says_whether_the_intervals_bear_it_out(played):
    sure, unsure = (certainty_sentence(palestra.open(played(name)), 0) for name in ("long", "sprt"))
    assert sure.startswith("s3 is rated +3") and sure.endswith("clear of every other.")
    assert "It would take more rounds" in unsure


def test_each_match_says_whether_its_rounds_bear_out_its_winner(played):
    assert "The rounds show that s3 is really better." in page(palestra.open(played("long")))
    first_to_three = page(palestra.open(played("season-2")))
    assert "may be chance" in first_to_three and "really better" not in first_to_three


def test_a_study_says_who_died_out_and_when(tmp_path):
    (tmp_path / "pair.rle").write_text("2o!")
    (tmp_path / "block.rle").write_text("2o$2o!")
    study = sets(contest={"cycles": 30}, tournament={"replicates": 3})
    Program(BUILD / "palestra", tmp_path)("fight", "pair.rle", "block.rle", *study, "-o", "out.h5")
    results = palestra.open(tmp_path / "out.h5")
    assert headline(results) == "No contest: 3 rounds traced in 3 replicates. pair died out."
    cells = re.sub(r"(<[^>]*>)+", "|", page(results))
    assert "|block|3 of 3|4.0|pair|0 of 3|10|0.0|" in cells


@pytest.mark.parametrize("world", ["darwinbots", "parchis"])
def test_a_plant_and_a_player_in_the_yard_have_not_died_out(tmp_path, world):
    (tmp_path / "job.toml").write_text(
        "[world]\ncost.store = 5000\n[[species]]\nname = 'weed'\nplant = true\n"
        "source = 'start 1 50 store 1 51 store 1 52 store stop'\n"
    )
    program = Program(BUILD / "palestra", tmp_path)
    job = JOBS / "parchis/table.toml" if world == "parchis" else "job.toml"
    study = sets(contest={"cycles": 3, "min_rounds": 3, "rule": "fixed"})
    told = program("run", job, *study, "-o", "out.h5").stdout
    results = palestra.open(tmp_path / "out.h5")
    table = palestra.study_table(results)
    assert (results.outcomes["population"] == 0).any() and table["died_out_last"].isna().all()
    assert set(table["survived"]) == {3 if world == "parchis" else 0}
    for text in (told, page(results)):
        assert "died out" not in text and "0.0 to 0.0" not in text
        assert ("weed was absent at the end of 3 of 3 rounds" in text) == (world == "darwinbots")
    printed = pd.read_csv(io.StringIO(program("show", "out.h5", "--csv").stdout))
    columns = ["survived", "died_out_last", "population_high"]
    assert printed.set_index("species").loc[table["species"], columns].to_numpy() == pytest.approx(
        table[columns].to_numpy(float), nan_ok=True, abs=0.01
    )


def test_a_rating_has_no_match_rule_and_no_tally_of_matches(scripted):
    species = [f"s{strength}.script" for strength in (1, 3, 5)]
    budget = sets(tournament={"rounds": 12})
    scripted("fight", *species, "--format", "rating", *budget, "-o", "out.h5")
    text = page(palestra.open(scripted.folder / "out.h5"), [0])
    assert "take the match" not in text and "Matches W" not in text and "wins the" not in text


def test_a_shared_first_place_singles_out_nobody(played):
    results = palestra.open(played("fixed"))
    results.standings["place"] = 1
    assert headline(results) == "All are level in the round-robin of 5 species."
    assert certainty_sentence(results, 0) == ""


def test_a_winner_that_is_rated_lower_is_not_promised_a_clear_lead(played):
    results = palestra.open(played("long"))
    results.standings["place"] = [2, 1]
    assert certainty_sentence(results, 0).endswith("put s3 clear above it.")


def test_a_sweeps_duels_are_listed_in_order_whatever_their_places(played):
    results = palestra.open(played("sweep"))
    results.standings.loc[results.standings["variant"] == 2, "place"] = 1
    assert leading_matches(results, range(4)) == [0, 1, 2, 3]


def test_the_round_to_watch_in_a_survival_is_the_one_that_survived(played):
    results = palestra.open(played("survival"))
    match = results.match(results.matches["rounds"].idxmax())
    assert match.rounds > 1
    assert f"--round {match.rounds} " in page(results, [match.match])


def test_any_file_has_a_report_with_no_source_and_no_path(any_file):
    results = palestra.open(any_file)
    text = html.unescape(page(results, [0]))
    lines = {line.strip() for source in results.species["source"] for line in source.split("\n")}
    assert [line for line in lines if len(line) > 9 and line in text] == []
    assert any_file.name in text and any_file.parent.name not in text


def test_sources_are_published_when_asked_for(report):
    assert "#C a private line" in report("season-2", "--sources").read_text()


def test_files_of_one_name_are_told_apart_without_their_folders(played, tmp_path):
    paths = [tmp_path / folder / "out.h5" for folder in ("secret-a", "secret-b")]
    for path in paths:
        path.parent.mkdir()
        shutil.copy(played("duel"), path)
    text = page(palestra.open(paths))
    assert "Variant 1: out.h5 (file 2)" in text and "secret" not in text


def test_a_jobs_settings_are_shown_without_sources_or_folders():
    job = """seed = 3
        [world]
        cost.move = 0.5
        [sweep]
        "species.a.file" = ["/home/ann/a.txt", {file = "old/a.txt", source = "secret"}]
        "species.a.source" = ["secret"]
        [[species]]
        name = "a"
        source = "secret"
    """
    assert tomllib.loads(public_job(job)) == {
        "seed": 3,
        "world": {"cost": {"move": 0.5}},
        "sweep": {"species.a.file": ["a.txt", {"file": "a.txt"}]},
        "species": [{"name": "a"}],
    }
    message = "cannot read '/home/ann/my bots/a.txt': 1/2 done"
    assert without_folders(message) == "cannot read 'a.txt': 1/2 done"


@pytest.mark.parametrize(
    "rule, cap, start",
    [
        ("margin", 3, "The first to 3 wins takes the match."),
        ("margin", 5, "The first to 5 wins takes the match."),
        ("margin", 6, "More than N/2"),  # 5 of 5 take it sooner
        ("sprt", 7, "The first to 7 wins takes the match."),
        ("sprt", 9, "A lead of 8"),
        ("fixed", 3, "The first to 3 wins takes the match."),
        ("fixed", 4, "Most wins in 5 rounds take the match. So does being the first to 4."),
    ],
)
def test_first_to_so_many_is_said_just_when_that_is_the_rule(played, rule, cap, start):
    row = palestra.open(played("duel")).variant(0).to_dict() | {"rule": rule, "win_cap": cap}
    assert rule_sentence(row).startswith(start)


@pytest.mark.parametrize("name", ["league", "season-1", "seed-2", "crowd", "swiss", "gauntlet"])
def test_the_points_and_tie_breaks_shown_give_the_programs_places(played, name):
    results = palestra.open(played(name))
    lines = results.standings.query("replicate == 0")
    own = duels(results, 0)
    own = own[own["match"].isin(results.matches.query("replicate == 0")["match"])]
    keys = [tuple(row) for row in merits(own, lines["species"], results.files["format"][0]).values]
    assert [1 + sum(other > key for other in keys) for key in keys] == lines["place"].tolist()


@pytest.mark.parametrize("name", ["league", "season-1", "crowd"])
def test_the_triples_are_those_that_show_finds(played, tmp_path, name):
    shown = Program(BUILD / "palestra", tmp_path)("show", played(name)).stdout
    count, some = triples(duels(palestra.open(played(name)), 0), 1000)
    assert count == int(re.search(r"(\d+) rock-paper", shown)[1]) == len(some) > 0
    named = re.findall(r"^  (.*) beats (.*), which beats (.*), which", shown, re.MULTILINE)
    assert named and set(map(frozenset, named)) <= set(map(frozenset, some))


def test_columns_that_mean_nothing_for_the_job_are_left_out(report):
    assert headings(report("parchis")) == {
        *("Place", "Species", "Rounds W–L", "Rating", "95% interval", ""),
        *("Round", "Winner", "Turns", "Ending", "Rounds", "Share"),
        *("File", "Palestra", "Engine signature", "Seed"),
    }
    assert {"Points", "Round difference", "Won by cap"} <= headings(report("league"))
    assert not {"Stage", "Replicate", "Variant", "Buchholz"} & headings(report("league"))
    assert {"Stage", "Replicate", "Times first"} <= headings(report("swiss"))


def test_a_file_of_the_first_release_has_the_words_that_its_world_has_now(played):
    for name in ("darwinbots", "grid", "life", "parchis"):
        results = palestra.open(played(name))
        assert len(results.vocabulary) == 5
        stored = vocabulary(results)
        results.vocabulary = results.vocabulary[:0]
        assert vocabulary(results) == stored


@pytest.mark.parametrize(
    "axis, ticks",
    [
        (Axis("", 0, 2000), {"0": 0, "500": 0.25, "1,000": 0.5, "1,500": 0.75, "2,000": 1}),
        (Axis("", -100, 100), {"−100": 0, "−50": 0.25, "0": 0.5, "50": 0.75, "100": 1}),
        (Axis("", 0.01, 100, True), {"0.01": 0, "0.1": 0.25, "1": 0.5, "10": 0.75, "100": 1}),
    ],
)
def test_an_axis_has_round_numbers_where_they_belong(axis, ticks):
    assert axis.ticks() == pytest.approx(ticks)


def test_a_report_goes_beside_its_results_and_replaces_an_earlier_one(played, tmp_path):
    path = tmp_path / "out.h5"
    for name, words in (("all-void", "6 rounds had no winner"), ("unstarted", "not complete")):
        assert main([str(shutil.copy(played(name), path))]) == 0
        assert words in html.unescape((tmp_path / "out.html").read_text())
    assert sorted(each.name for each in tmp_path.iterdir()) == ["out.h5", "out.html"]


@pytest.mark.parametrize(
    "options, message",
    [
        (["-o", "out.h5"], "out.h5: this exists and is not a report"),
        (["-o", "mine.html"], "mine.html: this exists and is not a report"),
        (["-o", "."], "is not a report"),
        (["-o", "nowhere/report.html"], "this cannot be written"),
        (["--match", "1"], "there is no match 1"),
        (["--variant", "-1"], "there is no variant -1"),
        (["--pool"], "--pool: this is for a site"),
        (["--site", "new", "-o", "a.html"], "-o: this is for a single page"),
        (["--site", "."], "this exists and is not a site"),
        (["--site", "out.h5"], "this exists and is not a site"),
        (["--site", "nowhere/site"], "this cannot be written"),
        (["--site", "new", "--replay-budget", "nan"], "replays cannot take nan MB"),
    ],
)
def test_bad_options_change_no_file(played, tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(played("duel"), "out.h5")
    (tmp_path / "mine.html").write_text("<!doctype html><p>Mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["out.h5", *options]) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
