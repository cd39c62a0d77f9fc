"""The replay page, in a real browser."""

import csv
import functools
import json
import re

import pytest
from harness import BUILD, JOBS, Program, column, sets, wait_until
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

NAMES = ["</script><b>Ñandú", "=1+1", "$x_1$"]
BOTS = [JOBS / "bots/hunter.txt", JOBS / "bots/leech.txt"]
ONE_ROUND = sets(contest={"rule": "fixed", "min_rounds": 1})
SHORT = sets(contest={"cycles": 300})
ROUNDS = {
    "darwinbots": ["fight", *BOTS, "--preset", "modern", *SHORT],
    "grid": ["fight", JOBS / "grid/species/wary.toml", JOBS / "grid/species/grazer.toml", *SHORT],
    "life": ["fight", *sorted((JOBS / "life/patterns").glob("*.rle"))[:2], *SHORT],
    "parchis": ["fight", JOBS / "parchis/species", *ONE_ROUND],
    "duel": ["run", JOBS / "duel.toml", *ONE_ROUND],
    "life-duel": ["run", JOBS / "life/duel.toml", *ONE_ROUND],
    "foul": ["fight", *BOTS, "--preset", "f3", *ONE_ROUND],
}
WORLDS = list(ROUNDS)[:4]


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """replay("life") is the path of that round's page, beside life.h5."""
    palestra = Program(BUILD / "palestra", tmp_path_factory.mktemp("replays"))

    @functools.cache
    def write(name):
        palestra(*ROUNDS[name], "-o", f"{name}.h5")
        palestra("replay", palestra.folder / f"{name}.h5", "--html", f"{name}.html")
        return palestra.folder / f"{name}.html"

    return write


def film_of(page):
    return json.loads(re.search(r'application/json">(.*)</script>', page.read_text())[1])


def text(browser, name):
    return "".join(browser.texts(f"#{name}"))


def wait_for_cycle(browser, accept):
    def shown():
        found = re.match(r"\w+ (\d+) of", text(browser, "cycle"))
        return found and accept(int(found[1]))

    wait_until(shown, 20)


def watch(browser, page, cycle=0):
    browser.visit(page, f"#cycle={cycle}" if cycle else "")
    wait_for_cycle(browser, lambda shown: shown == cycle)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def box(browser, name):
    return browser.execute_script(f"return element('{name}').getBoundingClientRect().toJSON()")


def view(browser):
    return browser.execute_script("return [camera.zoom, camera.x, camera.y]")


def picture(browser, canvas):
    return browser.execute_script(f"return document.getElementById('{canvas}').toDataURL()")


def undrawn_species(browser):
    """Those that the legend counts, but whose colour is nowhere on the field."""
    return browser.execute_script(
        """const field = document.getElementById("field");
        const copy = new OffscreenCanvas(field.width, field.height).getContext("2d");
        copy.drawImage(field, 0, 0);
        const { data } = copy.getImageData(0, 0, field.width, field.height);
        const drawn = new Set(new Uint32Array(data.buffer));
        const pixelOf = (cell) => new Uint32Array(
            Uint8Array.of(...cell.firstChild.style.color.match(/\\d+/g), 255).buffer)[0];
        return [...document.querySelectorAll("#legend tbody tr")]
          .filter(({ cells }) => cells[1].textContent !== "0" && !drawn.has(pixelOf(cells[0])))
          .map(({ cells }) => cells[0].textContent);"""
    )


@pytest.mark.parametrize("world", WORLDS)
def test_each_world_is_drawn_in_step_with_its_trace(replay, browser, world):
    watch(browser, replay(world))
    first = picture(browser, "field"), picture(browser, "chart")
    assert undrawn_species(browser) == []
    out = replay(world).with_suffix(".h5")
    press(browser, Keys.END)
    wait_for_cycle(browser, lambda cycle: [cycle] == column(out, "rounds/cycles"))
    assert picture(browser, "field") != first[0] and picture(browser, "chart") != first[1]
    assert undrawn_species(browser) == []

    names = column(out, "species/name")
    score = "energy" if world == "parchis" else "population"
    final = zip(column(out, "traces/species"), column(out, f"traces/{score}"))
    counts = [int(row[1].replace(",", "")) for row in browser.rows("#legend")]
    assert dict(zip(browser.texts(".name"), counts)) == {names[s]: count for s, count in final}
    browser.assert_quiet()


@pytest.mark.parametrize("world", WORLDS)
def test_on_a_phone_the_field_and_the_counts_fit_one_screen(replay, browser, world):
    browser.use_screen("phone", "dark")
    watch(browser, replay(world), 100)
    assert browser.is_dark() and browser.cut_texts() == [] and browser.texts("#key canvas")
    assert box(browser, "field")["height"] > 250
    assert box(browser, "legend")["bottom"] <= browser.execute_script("return innerHeight")
    browser.use_screen("phone", "light")
    assert not browser.is_dark()


def test_the_moment_and_the_view_survive_back_and_a_reload(replay, any_reader):
    watch(any_reader, replay("duel"))
    any_reader.click("#scrub")
    wait_for_cycle(any_reader, lambda cycle: 1800 < cycle < 2100)
    frames = [frame["cycle"] for frame in film_of(replay("duel"))["frames"]]
    place = frames.index(int(text(any_reader, "cycle").split()[1])) + 1
    cycle = frames[place]
    for button in ("#forward", "#forward", "#back", "#zoom-in"):
        any_reader.click(button)
    any_reader.get(any_reader.address_of(replay("life")))
    for come_again in (any_reader.back, any_reader.refresh):
        come_again()
        wait_for_cycle(any_reader, lambda shown: shown == cycle)
        state = "return [document.getElementById('scrub').value, location.hash]"
        slider, address = any_reader.execute_script(state)
        assert slider == str(place) and address.startswith(f"#cycle={cycle}&zoom=2&")
    any_reader.click("#play")
    wait_for_cycle(any_reader, lambda shown: shown > cycle)


def test_a_time_limit_is_told_with_the_score_that_it_found(replay, reader):
    reader.visit(replay("life-duel"), "#cycle=2010")
    reader.wait_for("#cycle", "Generation 2001 of 2001")
    assert text(reader, "event").startswith("time limit: r-pentomino leads 103-71")
    assert reader.rows("#legend") == [["acorn", "71"], ["r-pentomino", "103"]]
    assert undrawn_species(reader) == []


def test_the_cycle_in_which_the_loser_died_out_is_told(replay, reader):
    watch(reader, replay("duel"), 3878)
    assert text(reader, "outcome").endswith("after 3890 cycles; hunter died out in cycle 3880.")
    assert reader.rows("#legend")[1][:2] == ["hunter", "1"] and text(reader, "event") == ""
    reader.click("#forward")
    reader.click("#forward")
    reader.wait_for("#event", "hunter died out in cycle 3880")
    assert reader.texts(".fate")[1] == "died out" and reader.rows("#legend")[1][1] == "0"
    assert reader.title == "crusher v hunter · duel.h5, match 0, round 1"
    assert "the sun's band" in text(reader, "key") and "a shot" in text(reader, "key")


def test_a_click_follows_a_bot_and_tells_how_it_is_and_how_it_died(replay, palestra, reader):
    out = replay("duel").with_suffix(".h5")
    rows = palestra("replay", out, "--species", "hunt", "--cells", ".robage,.shell,.numties")
    rows = list(csv.DictReader(rows.stdout.splitlines()))
    bot = max((row for row in rows if row["cycle"] == "40"), key=lambda row: -float(row["y"]))
    last_seen = max(int(row["cycle"]) for row in rows if row["bot"] == bot["bot"])

    watch(reader, replay("duel"), 40)
    x, y = reader.execute_script(
        """const { left, top, pixel } = camera.view, field = element("field");
        const scale = camera.width / 9237 / pixel;
        return [left + arguments[0] * scale - field.clientWidth / 2,
                top + arguments[1] * scale - field.clientHeight / 2];""",
        float(bot["x"]),
        float(bot["y"]),
    )
    field = reader.shown("#field")
    ActionChains(reader).move_to_element_with_offset(field, round(x), round(y)).click().perform()
    reader.wait_for("#who", f"hunter {bot['bot']}")
    facts = dict(fact.replace(",", "").split() for fact in reader.texts("#facts li"))
    assert [facts[name] for name in ("age", "shell", "ties")] == list(bot.values())[-3:]
    assert abs(int(facts["energy"]) - float(bot["energy"])) <= 0.5
    assert abs(int(facts["body"]) - float(bot["body"])) <= 0.5
    death = rf"Later, in cycle {last_seen + 1}, it (starved|was .* (crusher|hunter))\."
    assert re.fullmatch(death, text(reader, "end"))

    for _ in range(3):
        reader.click("#zoom-in")
    wait_until(lambda: view(reader)[0] == 8, 20)
    reader.refresh()
    reader.wait_for("#who", f"hunter {bot['bot']}")
    assert view(reader)[1] == pytest.approx(float(bot["x"]) / 9237, abs=1 / 15)
    assert reader.cut_texts() == []
    panel, field = box(reader, "inspector"), box(reader, "field")
    assert panel["top"] >= field["bottom"] or panel["left"] >= field["right"]
    assert panel["bottom"] <= reader.execute_script("return innerHeight")
    reader.click("#let-go")
    wait_until(lambda: reader.texts("#who") == [], 20)
    reader.assert_quiet()


def test_the_turning_points_are_listed_and_lead_to_their_moment(replay, browser):
    watch(browser, replay("duel"))
    points = browser.texts("#turns button")
    assert points[-1] == "hunter died out in cycle 3880" and len(points) == 3
    lead = next(point for point in points if point.startswith("crusher took the lead for good"))
    browser.click("#turns button", lead)
    wait_for_cycle(browser, lambda cycle: 0 <= cycle - int(lead.split()[-1]) <= 1)


def test_a_wall_that_is_thinner_than_a_pixel_is_drawn(palestra, browser):
    maze = sets(world={"maze": "upright_walls", "maze_wall": 1}, contest={"cycles": 1})
    palestra("fight", *BOTS, "--preset", "none", *maze, "-o", "out.h5")
    palestra("replay", "out.h5", "--html", "page.html")
    watch(browser, palestra.folder / "page.html")
    with_walls = picture(browser, "field")
    browser.execute_script(
        """const { areas } = unpacked.scene;
        unpacked.scene.areas = areas.filter((_, at) => areas[at - (at % 6) + 4] !== NEUTRAL);
        drawField(unpacked.scene, camera.view);"""
    )
    assert picture(browser, "field") != with_walls


def test_parchis_has_its_own_words_and_scoreboard(replay, reader):
    film = film_of(replay("parchis"))
    frame = next(frame for frame in film["frames"] if sum(frame["scores"][3]))
    watch(reader, replay("parchis"), frame["cycle"])
    assert reader.texts("#legend th") == ["", "Progress", "In yard", "Home", "Captures"]
    captor, victim = re.match(r"(\w+) rolled .* a piece of (\w+)", text(reader, "caption")).groups()
    rows = {name: scores for name, *scores in reader.rows("#legend")}
    assert int(rows[captor][3]) > 0 and int(rows[victim][1]) > 0 and rows[victim][3] == "0"
    words = reader.execute_script("return document.body.innerText")
    assert not re.search("population|energy|cycle|extinct", words, re.IGNORECASE)


def test_a_foul_is_told_as_one(replay):
    (event,) = film_of(replay("foul"))["events"]
    assert [event["cycle"]] == column(replay("foul").with_suffix(".h5"), "fouls/cycle")
    assert event["text"].startswith("leech fouled in cycle") and event["byRuling"]


@pytest.mark.parametrize(
    "contest, words",
    [
        ({"duel_cycle_cap": 100}, r"time limit: \w+ leads (\d+)-(\d+) on population in cycle 110"),
        (
            {"round_cycle_cap": 100, "round_cap_decider": "energy"},
            r"time limit: \w+ leads (\d+)-(\d+) on energy in cycle 101",
        ),
    ],
)
def test_each_time_limit_names_what_decided_it(palestra, contest, words):
    palestra(*ROUNDS["grid"][:3], *ONE_ROUND, *sets(contest=contest), "-o", "out.h5")
    told = palestra("replay", "out.h5").stdout
    leader, trailer = map(int, re.search(words, told).groups())
    assert leader > trailer > 0 and "died out" not in told
    assert re.search(r": (\w+) wins by cap .* \1 leads", told)


def test_the_mouse_and_the_keys_zoom_and_pan(replay, browser):
    watch(browser, replay("life"))
    field, whole = browser.shown("#field"), picture(browser, "field")
    ActionChains(browser).scroll_from_origin(ScrollOrigin(field, 0, 100), 0, -240).perform()
    wait_until(lambda: view(browser)[0] == 2)
    # What was under the mouse stays there, so the middle has come half the way to it.
    height = box(browser, "field")["height"]
    assert view(browser)[2] == pytest.approx(0.5 + 50 / height, abs=0.003)
    ActionChains(browser, duration=0).drag_and_drop_by_offset(field, 0, 100).perform()
    assert view(browser)[2] == pytest.approx(0.5, abs=0.003)
    press(browser, "+", "d")
    assert view(browser)[:2] == pytest.approx([4, 0.5 + 15 / height], abs=0.003)
    assert picture(browser, "field") != whole
    press(browser, "0")
    assert view(browser) == [1, 0.5, 0.5] and picture(browser, "field") == whole
    browser.assert_quiet()


def test_fingers_zoom_and_pan_and_a_swipe_scrolls_without_seeking(replay, browser):
    browser.use_screen("phone")
    watch(browser, replay("life"), 20)
    for name in ("field", "scrub", "chart"):
        browser.execute_script("scrollTo(0, arguments[0])", 250 * (name == "chart"))
        place, scrolled = box(browser, name), browser.execute_script("return scrollY")
        x, y = place["x"] + 0.8 * place["width"], place["y"] + place["height"] / 2
        browser.touch(((x, y), (x + 3, y - 80)))
        wait_until(lambda: browser.execute_script("return scrollY") > scrolled + 30, 20)
        wait_for_cycle(browser, lambda cycle: cycle == 20)
        watch(browser, replay("life"), 20)
    browser.touch(((150, 250), (110, 250)), ((230, 250), (270, 250)))
    wait_until(lambda: view(browser)[0] == pytest.approx(2, abs=0.1), 20)
    browser.touch(((190, 280), (190, 220)))
    wait_until(lambda: view(browser)[2] > 0.55, 20)
    assert browser.execute_script("return [scrollY, visualViewport.scale]") == [0, 1]


def test_the_controls_work_and_names_stay_text(palestra, browser):
    species = "".join(f"[[species]]\nname = '{name}'\nsoup = 0.4\n" for name in NAMES)
    (palestra.folder / "job.toml").write_text('[world]\ntype = "life"\n' + species)
    palestra("run", "job.toml", *ONE_ROUND, "--set", "contest.round_cycle_cap=300", "-o", "out.h5")
    palestra("replay", "out.h5", "--html", "page.html")
    watch(browser, palestra.folder / "page.html")
    assert set(browser.texts(".name")) == set(NAMES)
    assert text(browser, "outcome").split(" wins")[0] in NAMES
    assert not browser.texts("b")

    press(browser, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    wait_for_cycle(browser, lambda cycle: cycle == 2)
    press(browser, Keys.DOWN)
    assert browser.shown("#speed").get_attribute("value") == "10"
    browser.click("#play")
    wait_for_cycle(browser, lambda cycle: cycle > 4)
    assert text(browser, "play") == "Pause"
    press(browser, Keys.SPACE)
    assert text(browser, "play") == "Play"
    for control in ("#scrub", "#chart"):
        press(browser, Keys.HOME)
        wait_for_cycle(browser, lambda cycle: cycle == 0)
        browser.click(control)
        wait_for_cycle(browser, lambda cycle: 100 < cycle < 200)
    browser.assert_quiet()


def test_a_page_has_no_path_and_has_sources_only_when_asked(replay, palestra):
    page = replay("duel")
    source = (JOBS / "bots/hunter.txt").read_text()
    lines = [line.strip() for line in source.split("\n") if len(line.strip()) > 9]
    written = page.read_text() + str(film_of(page))
    assert [each for each in [*lines, page.parent.name, str(JOBS)] if each in written] == []
    palestra("replay", page.with_suffix(".h5"), "--html", "open.html", "--sources")
    assert [source] in [
        each["sources"] for each in film_of(palestra.folder / "open.html")["species"]
    ]


@pytest.mark.parametrize(
    "options, message",
    [
        (["--sources"], "--sources is for a page"),
        (["--html", "a.html", "--colour", "hunter=red"], "write it as NAME=#0072b2"),
        (["--html", "a.html", "--colour", "hunted=#123456"], "did you mean 'hunter'"),
        (["--html", "a.html", "--size", "0"], "--size cannot be '0'"),
    ],
)
def test_bad_options_for_a_page_are_refused(replay, palestra, options, message):
    assert (
        message in palestra("replay", replay("duel").with_suffix(".h5"), *options, status=2).stderr
    )
    assert list(palestra.folder.iterdir()) == []


def test_a_page_keeps_to_the_size_asked_for_and_to_its_ending(replay, palestra):
    palestra("replay", replay("life-duel").with_suffix(".h5"), "--html", "a.html", "--size", 200)
    assert 100_000 < (palestra.folder / "a.html").stat().st_size <= 200_000
    assert film_of(palestra.folder / "a.html")["frames"][-1]["cycle"] == 2001


def test_a_long_round_is_sampled_to_stay_under_20_mb(palestra):
    (palestra.folder / "job.toml").write_text(
        '[world]\ntype = "life"\nwidth = 300\nheight = 300\nrule = "B34/S34"\n'
        '[contest]\ncycles = 1201\n[[species]]\nname = "noise"\n'
    )
    palestra("run", "job.toml", "-o", "out.h5")
    palestra("replay", "out.h5", "--html", "page.html")
    page = palestra.folder / "page.html"
    assert 5e6 < page.stat().st_size < 20e6
    frames = film_of(page)["frames"]
    step = frames[1]["cycle"]
    assert step > 1 and [frame["cycle"] for frame in frames] == [*range(0, 1201, step), 1201]
