import base64
import html
import re
import shutil
from urllib.parse import unquote

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

import palestra
from palestra.report.command import main
from palestra.report.matches import leading_matches, matches_section
from palestra.report.sentences import certainty_sentence, headline

pytestmark = pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")


@pytest.fixture
def report(played, tmp_path):
    def write(name, *options):
        path = tmp_path / "report.html"
        assert main([str(played(name)), "-o", str(path), *map(str, options)]) == 0
        return path

    return write


def select_all(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    """Of the elements that are on show."""
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter((each) => each.getClientRects().length).map((each) => each.textContent)",
        selector,
    )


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
    assert f"--round {match.rounds} " in matches_section(results, [match.match], [])


@pytest.mark.parametrize(
    "name, words",
    [
        ("fouls", ["Wins", "Population", "Head to head", "How rounds ended", "Fouls", "preset = "]),
        ("life", ["Population", "acorn"]),
        ("grid", ["Population", "Aloe Vera"]),
        ("parchis", ["Progress"]),
        ("study", ["Energy", "Mean population at the end"]),
        ("errors", ["ended in an error", "as scripted"]),
        ("unstarted", ["The tournament is not complete", "No round has finished"]),
    ],
)
def test_a_page_loads_quietly_and_has_its_parts(report, played, browser, name, words):
    browser.visit(report(name, "--match", 0))
    browser.assert_quiet()
    text = browser.execute_script("return document.body.textContent")
    signature = palestra.open(played(name)).files["engine_signature"][0]
    assert [word for word in [*words, signature] if word not in text] == []


def test_the_controls_choose_the_match_and_the_variant(report, browser):
    options = "--variant 1 --variant 3 --match 1 --match 2 --match 3"
    browser.visit(report("sweep", *options.split()))

    def shown(kind):
        panels = select_all(browser, f"#{kind} > div")
        return [panel.get_attribute("id") for panel in panels if panel.is_displayed()]

    assert (shown("variant"), shown("match")) == (["variant-1"], ["match-1"])
    previous, following = select_all(browser, "#match button")
    following.click()
    assert shown("match") == ["match-2"]
    assert "--match 2 " in texts(browser, "#match code")[0]
    previous.click()
    previous.click()
    assert shown("match") == ["match-3"]
    select_all(browser, "a[href='#match-1']")[0].click()
    assert shown("match") == ["match-1"]
    Select(select_all(browser, "#variant select")[0]).select_by_index(1)
    assert (shown("variant"), shown("match")) == (["variant-3"], ["match-1"])
    ids = browser.execute_script("return [...document.querySelectorAll('[id]')].map((e) => e.id)")
    assert len(ids) == len(set(ids))
    browser.assert_quiet()


def test_500_entrants_make_a_small_page_whose_tables_can_be_filtered(
    report, played, browser, monkeypatch
):
    monkeypatch.setattr("palestra.report.page.MOST_MATCHES_DRAWN", 2)  # plots are slow
    path = report("crowd")
    assert path.stat().st_size < 1_500_000 < len(palestra.open(played("crowd")).files["job"][0])
    browser.visit(path)
    leader = texts(browser, "#variant td:nth-child(2)")[0]
    titles = [option.text for option in select_all(browser, "#match option")]
    assert len(titles) == 2 and any(leader in title.split() for title in titles)
    assert len(texts(browser, "#variant tbody tr")) == 500
    sizes = "const page = document.documentElement; return [page.scrollWidth, page.scrollHeight]"
    width, height = browser.execute_script(sizes)
    assert width <= 1280 and height < 5000
    select_all(browser, "#variant input")[0].send_keys("C49")
    assert sorted(texts(browser, "#variant td:nth-child(2)")) == [
        "c49",
        *(f"c49{digit}" for digit in range(10)),
    ]
    browser.assert_quiet()


def test_names_show_as_exactly_their_text(report, browser, odd_names):
    browser.visit(report("odd-names", "--match", 0))
    browser.assert_quiet()
    assert browser.title.startswith(odd_names[0])
    assert select_all(browser, "b") == []
    for selector in ("#variant td", "#variant svg text", "#match svg text"):
        assert set(odd_names) <= set(texts(browser, selector))
    assert set(odd_names) <= {cell.text for cell in select_all(browser, "#variant td")}
    link = unquote(select_all(browser, "a[download]")[0].get_attribute("href"))
    assert "\n\"'=1+1\"," in base64.b64decode(link.partition(",")[2]).decode()


def test_a_narrow_table_breaks_no_word(report, browser):
    browser.visit(report("mostly-void", "--match", 0))
    lines = """document.body.style.width = "20rem";
        const cells = [...document.querySelectorAll("td")];
        const word = document.createRange();
        word.selectNodeContents(cells.find((cell) => cell.textContent === "undecided"));
        return word.getClientRects().length"""
    assert browser.execute_script(lines) == 1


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
