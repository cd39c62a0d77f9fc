"""The replay page, in a real browser."""

import json
import re

import pytest
from harness import JOBS, column, sets, wait_until
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

NAMES = ["</script><b>Ñandú", "=1+1", "$x_1$"]
ROUNDS = {
    "darwinbots": [JOBS / "bots/hunter.txt", JOBS / "bots/leech.txt", "--preset", "modern"],
    "grid": [JOBS / "grid/species/wary.toml", JOBS / "grid/species/grazer.toml"],
    "life": sorted((JOBS / "life/patterns").glob("*.rle"))[:2],
    "parchis": [JOBS / "parchis/species"],
}
ONE_SHORT_ROUND = sets(contest={"rule": "fixed", "min_rounds": 1, "round_cycle_cap": 300})


def text(browser, name):
    return browser.find_element(By.ID, name).text


def wait_for_cycle(browser, accept):
    def shown():
        found = re.match(r"Cycle (\d+)", text(browser, "cycle"))
        return found and accept(int(found[1]))

    wait_until(shown, 20)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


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
        const pixelOf = (cell) =>
          new Uint32Array(Uint8Array.of(...cell.style.color.match(/\\d+/g), 255).buffer)[0];
        return [...document.querySelectorAll("#legend tr")]
          .filter(({ cells }) => cells[2].textContent > 0 && !drawn.has(pixelOf(cells[0])))
          .map(({ cells }) => cells[1].textContent);"""
    )


def open_replay(palestra, browser):
    palestra("replay", "out.h5", "--html", "page.html")
    browser.visit(palestra.folder / "page.html")
    wait_for_cycle(browser, lambda cycle: cycle == 0)


@pytest.mark.parametrize("world", ROUNDS)
def test_each_world_is_drawn_in_step_with_its_trace(palestra, browser, world):
    palestra("fight", *ROUNDS[world], *ONE_SHORT_ROUND, "-o", "out.h5")
    open_replay(palestra, browser)
    first = picture(browser, "field"), picture(browser, "chart")
    assert undrawn_species(browser) == []
    out = palestra.folder / "out.h5"
    press(browser, Keys.END)
    wait_for_cycle(browser, lambda cycle: [cycle] == column(out, "rounds/cycles"))
    assert picture(browser, "field") != first[0] and picture(browser, "chart") != first[1]
    assert undrawn_species(browser) == []

    names = column(out, "species/name")
    final = zip(column(out, "traces/species"), column(out, "traces/population"))
    rows = [
        row.find_elements(By.TAG_NAME, "td") for row in browser.find_elements(By.TAG_NAME, "tr")
    ]
    assert {row[1].text: int(row[2].text) for row in rows} == {
        names[s]: count for s, count in final
    }
    browser.assert_quiet()


def test_the_controls_work_and_names_stay_text(palestra, browser):
    species = "".join(f"[[species]]\nname = '{name}'\nsoup = 0.4\n" for name in NAMES)
    (palestra.folder / "job.toml").write_text('[world]\ntype = "life"\n' + species)
    palestra("run", "job.toml", *ONE_SHORT_ROUND, "-o", "out.h5")
    open_replay(palestra, browser)
    assert {cell.text for cell in browser.find_elements(By.CLASS_NAME, "name")} == set(NAMES)
    assert text(browser, "outcome").split(" wins")[0] in NAMES
    assert not browser.find_elements(By.TAG_NAME, "b")

    press(browser, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    wait_for_cycle(browser, lambda cycle: cycle == 2)
    press(browser, Keys.DOWN)
    assert browser.find_element(By.ID, "speed").get_attribute("value") == "10"
    browser.find_element(By.ID, "play").click()
    wait_for_cycle(browser, lambda cycle: cycle > 4)
    assert text(browser, "play") == "Pause"
    press(browser, Keys.SPACE)
    assert text(browser, "play") == "Play"
    for control in ("scrub", "chart"):
        press(browser, Keys.HOME)
        wait_for_cycle(browser, lambda cycle: cycle == 0)
        browser.find_element(By.ID, control).click()
        wait_for_cycle(browser, lambda cycle: 100 < cycle < 200)
    browser.assert_quiet()


def test_a_long_round_is_sampled_to_stay_under_20_mb(palestra):
    (palestra.folder / "job.toml").write_text(
        '[world]\ntype = "life"\nwidth = 300\nheight = 300\nrule = "B34/S34"\n'
        '[contest]\ncycles = 1201\n[[species]]\nname = "noise"\n'
    )
    palestra("run", "job.toml", "-o", "out.h5")
    palestra("replay", "out.h5", "--html", "page.html")
    page = (palestra.folder / "page.html").read_text()
    assert 5e6 < len(page) < 20e6
    frames = json.loads(re.search(r'application/json">(.*)</script>', page)[1])["frames"]
    step = frames[1]["cycle"]
    assert step > 1 and [frame["cycle"] for frame in frames] == [*range(0, 1201, step), 1201]
