"""The report as a reader meets it."""

import base64
import re
import shlex
from urllib.parse import unquote

import pytest
from harness import BUILD, Program, wait_until

import palestra
from palestra.report.command import main

STANDINGS, MATCHES = "[data-name=standings]", "[data-name=matches]"


def colours_shown(reader, selector):
    """By name, for the swatches in those elements."""
    return reader.execute_script(
        "return Object.fromEntries([...document.querySelectorAll(`${arguments[0]} .swatch`)]"
        ".map((swatch) => [swatch.nextSibling.textContent, swatch.style.color]))",
        selector,
    )


@pytest.mark.parametrize(
    "name, words",
    [
        ("fouls", ["Wins", "Population", "How rounds ended", "Fouls", "preset = "]),
        ("life", ["Live cells", "Generations", "acorn"]),
        ("grid", ["Population", "Aloe Vera"]),
        ("study", ["Energy", "Mean population at the end"]),
        ("sweep", ["world.void_chance", "Share of decided rounds won", "false"]),
        ("errors", ["ended in an error", "as scripted"]),
        ("unstarted", ["The tournament is not complete", "No round has finished"]),
    ],
)
def test_a_page_loads_quietly_and_has_its_parts(report, played, browser, name, words):
    browser.use_screen("phone")
    browser.visit(report(name))
    browser.assert_quiet()
    text = browser.execute_script("return document.body.textContent")
    signature = palestra.open(played(name)).files["engine_signature"][0]
    assert [word for word in [*words, signature] if word not in text] == []
    assert browser.cut_texts() == []


def test_what_is_chosen_is_named_and_survives_back_and_a_reload(report, any_reader):
    def assert_shown(variant, match):
        any_reader.wait_for("#variant .chosen", f"Variant {variant}: world.sun_energy = ")
        any_reader.wait_for("#match .chosen", f"Match {match}: ")
        assert f"--match {match} " in any_reader.texts("#match code")[0]
        selectors = "return [...document.querySelectorAll('.controls select')].map((s) => s.value)"
        assert any_reader.execute_script(selectors) == [f"variant-{variant}", f"match-{match}"]

    any_reader.visit(report("sun"))
    assert_shown(0, 0)
    any_reader.click("#variant option", "Variant 2")
    any_reader.click(f"{MATCHES} a[href='#match-9']")
    assert any_reader.execute_script("return location.hash") == "#variant=2&match=9"
    any_reader.get(any_reader.address_of(report("life")))
    for come_again in (any_reader.back, any_reader.refresh):
        come_again()
        assert_shown(2, 9)
    any_reader.back()
    assert_shown(2, 0)
    any_reader.click("#variant button", "Next")
    assert_shown(0, 0)


def test_a_plain_link_to_a_match_opens_it(report, browser):
    browser.visit(report("sun"), "#match-7")
    browser.wait_for("#match .chosen", "Match 7: ")
    ids = browser.execute_script("return [...document.querySelectorAll('[id]')].map((e) => e.id)")
    assert len(ids) == len(set(ids))


def test_no_number_is_cut_and_legends_can_be_read(report, played, any_reader):
    any_reader.visit(report("league"))
    best = palestra.league_table(palestra.open(played("league"))).iloc[0]
    assert f"{best['rating_low']:+.0f} to {best['rating_high']:+.0f}".replace("-", "−") in (
        any_reader.rows(STANDINGS)[0]
    )
    assert {"crusher", "wins needed"} <= set(any_reader.texts(".legend li"))
    assert any_reader.cut_texts() == []


def test_the_replay_under_a_match_has_the_reports_colours(report, played, reader, tmp_path):
    reader.visit(report("season-1"), "#match=0")
    expected = colours_shown(reader, STANDINGS)
    (tmp_path / "season-1.h5").symlink_to(played("season-1"))
    Program(BUILD / "palestra", tmp_path)(*shlex.split(reader.texts("#match code")[0])[1:])
    reader.visit(tmp_path / "round.html")
    shown = colours_shown(reader, "#legend")
    assert len(set(shown.values())) == 2 and shown.items() <= expected.items()


def test_colours_agree_in_a_report_of_several_files(played, browser, tmp_path):
    for name in ("season-1", "season-2"):
        (tmp_path / f"{name}.h5").symlink_to(played(name))
    assert main([str(tmp_path / "season-*.h5"), "--match", "33"]) == 0
    browser.visit(tmp_path / "season-1.html")
    expected, (command,) = colours_shown(browser, STANDINGS), browser.texts("#match code")
    assert "season-2.h5 --match 5 " in command
    Program(BUILD / "palestra", tmp_path)(*shlex.split(command)[1:])
    browser.visit(tmp_path / "round.html")
    assert colours_shown(browser, "#legend").items() < expected.items()


def test_a_cap_is_not_plotted_as_a_collapse(report, reader):
    reader.visit(report("life-duel"))
    lowest = reader.execute_script(
        """const plot = document.querySelectorAll("#match .plot")[1];
        return Math.max(...[...plot.querySelectorAll(".line, .faint")].map((path) =>
          path.getPointAtLength(path.getTotalLength()).y))
          / plot.firstChild.viewBox.baseVal.height
        """
    )
    assert 0.5 < lowest < 0.995
    assert reader.rows("[data-name=rounds]")[0] == ["1", "r-pentomino", "2,010", "lead at a cap"]


def test_parchis_is_reported_in_its_own_words(report, reader):
    reader.visit(report("parchis"))
    words = reader.execute_script("return document.body.innerText")
    assert "Progress" in words and "Turns in a round" in words
    assert not re.search("population|energy|cycle|extinct", words, re.IGNORECASE)


def test_every_match_of_a_league_can_be_found(report, played, any_reader):
    def find(query):
        any_reader.type(f"{MATCHES} input", query)
        return any_reader.rows(MATCHES)

    results = palestra.open(played("season-1"))
    any_reader.visit(report("season-1"))
    sweeps = results.entries.loc[results.entries["wins"] == 0, "match"].tolist()
    assert sweeps and sorted(int(row[0]) for row in find("3-0")) == sweeps
    assert len(find("nandu")) == 7
    assert find("13-0") == []
    assert any_reader.texts(f"{MATCHES} [role=status]") == ["No row matches “13-0”."]
    (match,) = results.matches_of("hunter", "crusher")["match"]
    assert [row[0] for row in find("hunter vs crusher")] == [str(match)]
    any_reader.click(f"{MATCHES} a")
    any_reader.wait_for("#match .chosen", f"Match {match}: ")
    rounds = results.read_rounds(match, ["number", "winner", "cycles"]).drop(columns="file")
    assert [row[:3] for row in any_reader.rows("[data-name=rounds]")] == (
        rounds.fillna("nobody").astype(str).values.tolist()
    )
    words = any_reader.execute_script("return document.body.innerText")
    assert "first to 3" in words and "win_cap" not in words and "√" not in words


def test_every_match_of_a_league_can_be_opened(report, reader):
    reader.visit(report("season-1"))
    opened = reader.execute_script(
        """return [...document.querySelectorAll(`${arguments[0]} a`)].map((link) => {
          link.click();
          const panel = document.querySelector("#match .panel:not([hidden])");
          return [panel.querySelectorAll(".plot").length, panel.querySelector("code").textContent];
        })""",
        MATCHES,
    )
    assert sorted((plots, int(command.split()[4])) for plots, command in opened) == [
        (2, match) for match in range(28)
    ]


def test_matches_that_are_packed_away_open_like_the_rest(played, any_reader, tmp_path, monkeypatch):
    monkeypatch.setattr("palestra.report.markup.MOST_PLAIN_LETTERS", 0)
    monkeypatch.setattr("palestra.report.markup.PANELS_A_PACK", 2)
    results = palestra.open(played("season-2"))
    palestra.report.write_report(results, tmp_path / "report.html", range(6))
    assert "--match 4 " not in (tmp_path / "report.html").read_text()
    any_reader.visit(tmp_path / "report.html", "#match=4")
    any_reader.wait_for("#match .chosen", "Match 4: ")
    any_reader.click("#match button", "Next")
    any_reader.wait_for("#match .chosen", "Match 5: ")
    assert len(any_reader.rows("[data-name=rounds]")) == results.match(5).rounds


def test_tables_sort_by_value_and_stay_sorted(report, any_reader):
    def ratings():
        column = any_reader.execute_script(
            f"return [...document.querySelectorAll('{STANDINGS} th')]"
            ".findIndex((each) => each.textContent === 'Rating')"
        )
        return [int(row[column].replace("−", "-")) for row in any_reader.rows(STANDINGS)]

    any_reader.visit(report("league"))
    rising = sorted(ratings())
    if any_reader.texts(f"{STANDINGS} select"):
        any_reader.click(f"{STANDINGS} option", "Rating ▲")
    else:
        any_reader.click(f"{STANDINGS} th", "Rating")
        assert ratings() == rising[::-1]
        any_reader.click(f"{STANDINGS} th", "Rating")
    assert ratings() == rising
    any_reader.refresh()
    assert ratings() == rising


def test_the_page_follows_the_readers_colour_scheme(report, browser):
    browser.visit(report("league"))
    assert not browser.is_dark()
    browser.use_screen("desktop", "dark")
    assert browser.is_dark()


def test_500_entrants_make_a_page_whose_tables_can_be_filtered(
    played, browser, tmp_path, monkeypatch
):
    monkeypatch.setattr("palestra.report.page.MOST_MATCHES", 20)
    assert main([str(played("crowd")), "-o", str(tmp_path / "report.html")]) == 0
    browser.visit(tmp_path / "report.html")
    assert "The table has 20 of 2,500." in "".join(browser.texts("#matches > .note"))
    assert len(browser.rows(STANDINGS)) == 50
    browser.click(f"{STANDINGS} button", "Show all 500 rows")
    assert len(browser.rows(STANDINGS)) == 500
    browser.type(f"{STANDINGS} input", "C49")
    wait_until(lambda: len(browser.rows(STANDINGS)) == 11)
    assert {row[1][:3] for row in browser.rows(STANDINGS)} == {"c49"}
    browser.assert_quiet()


def test_names_show_as_exactly_their_text(report, browser, odd_names):
    browser.visit(report("odd-names"))
    browser.assert_quiet()
    assert browser.title.startswith(odd_names[0])
    assert browser.texts("b:not(.plot b)") == []
    for selector in ("#variant td", "#variants .legend li", "#match .legend li"):
        assert set(odd_names) <= set(browser.texts(selector))
    link = unquote(browser.shown("a[download]").get_attribute("href"))
    assert '\n"\'=1+1",' in base64.b64decode(link.partition(",")[2]).decode()
