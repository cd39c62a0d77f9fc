import io
import statistics
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import palestra
from palestra import plot
from palestra.plot.style import pens

pytestmark = pytest.mark.filterwarnings("error", "ignore:Glyph", "ignore::DeprecationWarning")


def lines(ax):
    return {line.get_label(): line for line in ax.lines}


def needed_after(ax, number):
    x, y = lines(ax)["wins needed"].get_data()
    return y[np.searchsorted(x, number)]


def test_every_plot_draws_any_file_on_the_axes_given(any_file, ax):
    results = palestra.open(any_file)
    for name in set(plot.__all__) - ({"sweep"} if results.sweep.empty else set()):
        before = len(ax.get_children())
        assert getattr(plot, name)(results, ax=ax) is ax
        assert len(ax.get_children()) > before, name


def test_a_plot_given_no_axes_makes_a_figure(played):
    pyplot.switch_backend("agg")
    ax = plot.wins(palestra.open(played("duel")))
    assert ax is pyplot.gca()
    pyplot.close(ax.figure)


@pytest.mark.parametrize("name", ["round-robin", "sprt", "win_cap"])
def test_wins_first_reach_the_boundary_in_the_round_that_takes_the_match(played, name):
    results = palestra.open(played(name))
    assert results.matches["winner"][:10].notna().any()
    for match in map(results.match, range(10)):
        ax = plot.wins(results, match.match, Figure().add_subplot())
        reached = [
            (species, number)
            for species in match.wins
            for number, wins in lines(ax)[species].get_xydata()[1:]
            if wins >= needed_after(ax, number)
        ]
        assert reached == ([(match.winner, match.rounds)] if match.winner else [])


def test_population_has_a_faint_line_a_round_and_their_median(played, ax):
    results = palestra.open(played("darwinbots"))
    traces = results.traces().query("cycle <= 100")
    plot.population(results, ax=ax)
    assert [len(faint.get_segments()) for faint in ax.collections] == [4, 4, 4]
    for name, line in lines(ax).items():
        own = traces[traces["species"] == name]
        expected = {
            cycle: statistics.median(rows["population"]) for cycle, rows in own.groupby("cycle")
        }
        assert dict(line.get_xydata()[: len(expected)]) == expected


@pytest.mark.parametrize("name, ending", [("life-duel", "cap"), ("fouls", "disqualification")])
def test_a_species_that_the_referee_removed_is_not_shown_to_collapse(played, ax, name, ending):
    results = palestra.open(played(name))
    assert set(results.rounds["ending"]) == {ending} and results.traces()["population"].min() == 0
    plot.population(results, ax=ax, plants=False)
    drawn = [line for faint in ax.collections for line in faint.get_segments()]
    drawn += [line.get_xydata() for line in ax.lines]
    assert min(line[:, 1].min() for line in drawn) > 0


def test_a_plot_has_its_worlds_words(played, ax):
    plot.population(palestra.open(played("life")), ax=ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Generation", "Live cells")


def test_a_round_that_has_ended_stays_in_the_median(played, ax):
    results = palestra.open(played("longer-rounds"))
    last = results.traces().drop_duplicates(["number", "species"], keep="last")
    assert last["cycle"].nunique() > 1
    for name, line in lines(plot.population(results, ax=ax, value="energy")).items():
        assert line.get_ydata()[-1] == statistics.median(last[last["species"] == name]["energy"])


def test_a_long_match_is_thinned_and_says_so(played, ax):
    results = palestra.open(played("long"))
    plot.population(results, ax=ax, rounds=50)
    assert [len(faint.get_segments()) for faint in ax.collections] == [50, 50]
    assert ax.get_xlabel() == "Cycle (50 of 40,000 rounds)"
    points = lines(plot.wins(results, ax=ax.figure.add_subplot()))["s3"].get_xydata()
    assert len(points) < 1000
    assert points[-1].tolist() == [40000, results.match(0).wins["s3"]]


def test_the_heat_map_has_the_rows_share(played, ax):
    results = palestra.open(played("duel"))
    wins = results.match(0).wins
    shares = plot.head_to_head(results, ax=ax).images[0].get_array()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["s5  1", "s1  2"]
    assert shares[0, 1] == pytest.approx(wins["s5"] / (wins["s5"] + wins["s1"]))
    assert shares.mask.tolist() == [[True, False], [False, True]]


def test_standings_show_the_stored_intervals_in_the_species_colours(played, ax):
    results = palestra.open(played("fixed"))
    bars = plot.standings(results, ax=ax).collections[0]
    stored = results.standings
    drawn = np.array(bars.get_segments())[:, :, 0]
    assert drawn == pytest.approx(stored[["rating_low", "rating_high"]].to_numpy(), abs=0.11)
    colours = palestra.colours(results)
    assert [to_hex(colour) for colour in bars.get_colors()] == [
        colours[name] for name in stored["species"]
    ]


def test_endings_and_durations_count_one_variants_rounds(played, ax):
    results = palestra.open(played("sweep"))
    for variant in range(4):
        endings = results.read_rounds(variant)["ending"].value_counts().tolist()
        ax.clear()
        assert [bar.get_width() for bar in plot.endings(results, variant, ax).patches] == endings
    for unit in ("cycles", "seconds"):
        ax.clear()
        assert plot.durations(results, 1, ax, unit=unit).patches[0].get_data().values.sum() == 30


def test_species_that_share_a_colour_differ_in_line(played):
    results = palestra.open(played("crowd"))
    colours = palestra.colours(results)
    twins = [name for name in colours if colours[name] == colours["c0"]][:2]
    assert [pen["linestyle"] for pen in pens(results, twins).values()] == ["-", "--"]


@pytest.mark.parametrize("name", ["wins", "population", "standings", "head_to_head", "sweep"])
def test_names_are_drawn_as_exactly_their_text(played, odd_names, ax, name):
    getattr(plot, name)(palestra.open(played("odd-names")), ax=ax)
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg, format="svg")
    texts = [each.text or "" for each in ElementTree.XML(svg.getvalue()).findall(".//{*}text")]
    if name == "head_to_head":
        texts = [text.rpartition("  ")[0] for text in texts]
    assert set(odd_names) <= set(texts)
