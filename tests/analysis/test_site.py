"""The site about the seasons of a league."""

import html
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest
from harness import BUILD, Program

import palestra
from palestra.report.command import main
from palestra.report.site import species_path

TITLE = "The <b> & [i] league"


@pytest.fixture(scope="module")
def site(played, tmp_path_factory):
    run = Program(BUILD / "palestra", tmp_path_factory.mktemp("site"))
    seasons = played("season-1"), played("season-2")
    done = run("report", *seasons, "--site", "site", "--title", TITLE, "--replay-budget", 0.6)
    assert (done.stdout, done.stderr) == ("The site starts at site/index.html\n", "")
    return run.folder / "site"


def write(folder, *arguments, status=0):
    assert main([*map(str, arguments), "--site", str(folder), "--replay-budget", "0"]) == status


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def assert_linked(folder):
    """No link is broken, and every file can be reached from the front page."""
    reached, waiting = set(), [folder / "index.html"]
    while waiting:
        if (page := waiting.pop()) in reached:
            continue
        reached.add(page)
        text = page.read_text()
        for href in re.findall(r'<\w+ [^>]*?\b(?:href|src)="((?!data:)[^"]*)"', text):
            if href.startswith("#"):
                assert f'id="{href[1:]}"' in text, (page, href)
            else:
                waiting.append((page.parent / unquote(html.unescape(href))).resolve())
    assert reached == files(folder) - {folder / "palestra-site.txt"}


def test_a_site_has_every_species_and_match_and_no_broken_link(site, eight):
    assert_linked(site)
    assert len(list(site.glob("species/*"))) == len(eight) + 1
    assert [len(list(site.glob(f"season-{each}/match-*"))) for each in (1, 2)] == [28, 6]


def test_replays_fill_their_budget_from_the_latest_season(site):
    sizes = [path.stat().st_size for path in site.glob("*/replay-*")]
    assert 600_000 - 2 * max(sizes) < sum(sizes) <= 600_000
    assert len(list(site.glob("season-2/replay-*"))) == 6 < len(sizes)
    assert f"{len(sizes)} of the site's 34 matches" in (site / "index.html").read_text()


def test_no_file_holds_a_source_or_a_path(site, played):
    secrets = ["a private line", "b2o$2o$bo", played("season-1").parent.name, site.parent.name]
    assert [
        (path, each) for path in files(site) for each in secrets if each in path.read_text()
    ] == []


def test_names_are_safe_in_file_names(site):
    names = [path.name for path in site.glob("species/*")]
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]*-[0-9a-f]{10}\.html", name) for name in names)
    assert species_path("Ñandú").startswith("species/nandu-")
    assert len({species_path(name) for name in ("漢", "字", "a" * 300, "A" * 300)}) == 4


def test_a_reader_goes_from_the_champions_to_a_replay(site, played, any_reader):
    first, second = (palestra.open(played(f"season-{each}")) for each in (1, 2))
    champions = [
        ", ".join(each.standings.query("place == 1")["species"]) for each in (second, first)
    ]
    any_reader.visit(site / "index.html")
    assert any_reader.texts("h1") == [f"{TITLE}, season 2"]
    assert [row[1] for row in any_reader.rows("[data-name=champions]")] == champions
    assert any_reader.cut_texts() == []

    any_reader.click("nav a", "History")
    any_reader.wait_for("h1", "History")
    places = [
        dict(each.standings[["species", "place"]].astype(str).values) for each in (first, second)
    ]
    assert {row[0]: row[2:] for row in any_reader.rows("[data-name=history]")} == {
        name: [each.get(name, "") for each in places] for name in {*places[0], *places[1]}
    }

    any_reader.click("[data-name=history] a", "Ñandú")
    any_reader.wait_for("h1", "Ñandú")
    colour = any_reader.execute_script("return document.querySelector('h1 i').style.color")
    assert [row[1] for row in any_reader.rows("[data-name=record]")] == [
        f"{places[1]['Ñandú']} of 4",
        f"{places[0]['Ñandú']} of 8",
    ]
    assert len(any_reader.rows("[data-name=season-1]")) == 7 and any_reader.cut_texts() == []

    any_reader.click("[data-name=season-2] .place a")
    any_reader.wait_for("h1", "Match ")
    any_reader.click("a.button", "Watch round")
    any_reader.wait_for("#cycle", "Generation 0 of")
    swatches = "return [...document.querySelectorAll('#legend i')].map((each) => each.style.color)"
    assert any_reader.execute_script(swatches)[any_reader.texts(".name").index("Ñandú")] == colour


def test_odd_names_stay_text_and_nothing_is_fetched_from_elsewhere(site, browser, eight):
    browser.visit(site / "season-1/index.html")
    assert {row[1] for row in browser.rows("[data-name=standings]")} == set(eight)
    assert browser.title == f"Season 1 · {TITLE}"
    browser.assert_quiet(within=site)


@pytest.mark.parametrize("name", ["sweep", "study", "survival", "errors", "unstarted", "twenty"])
def test_any_kind_of_run_makes_a_site(played, tmp_path, monkeypatch, capsys, name):
    monkeypatch.setenv("PALESTRA_PROGRAM", str(BUILD / "bin/palestra-scripted"))
    assert main([str(played(name)), "--site", str(tmp_path)]) == 0
    assert capsys.readouterr().err == ""
    assert_linked(tmp_path)


def test_a_long_list_of_matches_is_split(played, tmp_path, monkeypatch):
    monkeypatch.setattr("palestra.report.site.MATCHES_A_LIST", 4)
    monkeypatch.setattr("palestra.report.site.MOST_MATCHES_INLINE", 4)
    write(tmp_path, played("season-2"))
    assert_linked(tmp_path)
    assert "match-5.html" in (tmp_path / "season-1/matches-2.html").read_text()


def test_seasons_go_in_counting_order_unless_they_are_pooled(played, tmp_path):
    paths = played("seed-10"), played("seed-2")
    write(tmp_path, *paths)
    assert "seed-10.h5" in (tmp_path / "season-2/index.html").read_text()
    write(tmp_path, *paths, "--pool")
    assert "adds up 2 replicates" in (tmp_path / "index.html").read_text()
    assert not (tmp_path / "season-2").exists()


def test_a_site_replaces_its_own_files_and_no_others(played, tmp_path, capsys):
    def with_source():
        return [path.parent.name for path in files(tmp_path) if "private line" in path.read_text()]

    (tmp_path / ".git").mkdir()
    run = Program(BUILD / "palestra", tmp_path)
    run("report", played("season-2"), "--site", ".", "--sources")
    assert sorted(with_source()) == ["season-1"] * 6 + ["species"] * 4
    for name in ("CNAME", "history.html"):
        (tmp_path / name).write_text("mine")
    write(tmp_path, played("duel"))
    assert with_source() == [] and (tmp_path / ".git").exists()
    assert (tmp_path / "CNAME").read_text() == "mine"

    before = {path: path.read_bytes() for path in files(tmp_path)}
    write(tmp_path, played("duel"), played("season-2"), status=2)
    assert "history.html: this is not from the earlier site" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in files(tmp_path)} == before


@pytest.mark.parametrize(
    "program, warning",
    [("nowhere", "the site has no replays"), ("palestra", "no replay of season 1")],
)
def test_a_site_does_without_replays_that_cannot_be_played(
    played, tmp_path, monkeypatch, capsys, program, warning
):
    monkeypatch.setenv("PALESTRA_PROGRAM", str(BUILD / program))
    assert main([str(played("duel")), "--site", str(tmp_path)]) == 0
    assert warning in capsys.readouterr().err
    assert_linked(tmp_path)


def test_the_installed_program_reports_from_anywhere(played, tmp_path):
    install = ["cmake", "--install", BUILD, "--prefix", tmp_path / "a prefix"]
    subprocess.run(install, check=True, capture_output=True)
    (tmp_path / "link").symlink_to(tmp_path / "a prefix/bin/palestra")
    (tmp_path / "palestra.py").write_text("raise SystemExit('a script of the user')")
    run = Program(tmp_path / "link", tmp_path)
    run("report", played("duel"), "-o", "duel.html", "--title", "Mine", env={"PYTHONPATH": ""})
    assert "<h1>Mine</h1>" in (tmp_path / "duel.html").read_text()
    assert "there is no such file" in run("report", "none.h5", status=2).stderr

    lacking = run("report", played("duel"), env={"PALESTRA_PYTHON": "false"}, status=1).stderr
    assert "apt install python3-h5py python3-matplotlib python3-pandas" in lacking
    shutil.rmtree(tmp_path / "a prefix/share/palestra/python")
    assert "pip install ./analysis" in run("report", played("duel"), status=1).stderr


def test_both_commands_have_the_same_options(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    own = Program(BUILD / "palestra", tmp_path)("report", "--help").stdout
    options = [set(re.findall(r"--[a-z-]+", text)) for text in (own, capsys.readouterr().out)]
    assert options[0] == options[1] - {"--version"}


def test_an_edited_species_is_marked_in_the_history_and_on_its_page(scripted):
    for season in (1, 2):
        (scripted.folder / "s2.script").write_text(f"strength {10 * season}\n")
        scripted("fight", "s1.script", "s2.script", "-o", f"{season}.h5")
    site = scripted.folder / "site"
    write(site, scripted.folder / "1.h5", scripted.folder / "2.h5")
    assert (site / "history.html").read_text().count("1 (edited)") == 1
    marks = [(site / species_path(name)).read_text().count(">edited<") for name in ("s1", "s2")]
    assert marks == [0, 1]
