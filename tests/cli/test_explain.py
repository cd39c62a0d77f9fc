"""`explain`, `replay --cells`, and finding a match by name."""

import csv
import json

import h5py
import pytest
from harness import JOBS, REAL_BOTS, column, sets

BOTS = JOBS / "bots"
ONE_ROUND = sets(contest={"rule": "fixed", "min_rounds": 1})


def explained(palestra, *options):
    return json.loads(palestra("explain", "out.h5", "--json", *options).stdout)


def assert_balances_and_agrees_with_the_trace(palestra, match):
    with h5py.File(palestra.folder / "out.h5") as file:
        names = file["species/name"].asstr()[:].tolist()
        traces = {name: column[:] for name, column in file["traces"].items()}
        own = file["rounds/match"][:][traces["round"]] == match
        last = traces["cycle"] == file["rounds/cycles"][:][traces["round"]]
    for one in explained(palestra, "--match", match)["species"]:
        rows = own & (traces["species"] == names.index(one["name"]))
        first, energy = rows & (traces["cycle"] == 0), one["energy"]
        assert one["founders"] == traces["population"][first].sum()
        heads = one["founders"] + one["births"] - sum(one["deaths"].values())
        assert heads == one["final_population"] == traces["population"][rows & last].sum()
        end = energy["start"] + sum(energy["income"].values()) - sum(energy["spending"].values())
        assert energy["start"] == pytest.approx(traces["energy"][first].sum())
        assert energy["end"] == pytest.approx(traces["energy"][rows & last].sum())
        assert end == pytest.approx(energy["end"], abs=0.01)


@pytest.mark.parametrize(
    "job",
    ["grid/duel-among-predators.toml", "life/soups.toml", "life/duel.toml", "parchis/table.toml"],
)
def test_the_other_worlds_balance_in_their_own_terms(palestra, job):
    rounds = sets(contest={"rule": "fixed", "min_rounds": 20 if "parchis" in job else 2})
    palestra("run", JOBS / job, *rounds, "--set", "contest.round_cycle_cap=150", "-o", "out.h5")
    assert_balances_and_agrees_with_the_trace(palestra, 0)
    causes = {"grid": "eaten", "life": "overcrowding", "parchis": "captured"}
    assert causes[job.split("/")[0]] in palestra("explain", "out.h5", "--match", 0).stdout


@pytest.mark.skipif(not REAL_BOTS.exists(), reason="needs the community's bots")
def test_every_pairing_of_ten_community_bots_balances(palestra):
    starts = "Bubbles Callidus Catapiller Detonator Etch Excalibur Leechbot Locust Martian Multiply"
    bots = [next(REAL_BOTS.glob(start + "*")) for start in starts.split()]
    options = [*ONE_ROUND, *sets(contest={"round_cycle_cap": 250}), "--format", "round-robin"]
    palestra("fight", *bots, *options, "--preset", "f1", "-o", "out.h5")
    for match in range(45):
        assert_balances_and_agrees_with_the_trace(palestra, match)


IDLE = "cond 1 0 = start 1 .up store stop"
EVERY_CYCLE = "start {} stop".format
# What the killer does, what the victim does, the world, and the words of the sentence.
SCENES = {
    "starvation": (IDLE, EVERY_CYCLE("1 50 store"), {"cost.store": 100}, "starved"),
    "energy shots": (EVERY_CYCLE("-1 .shoot store"), IDLE, {}, "drained by the -1 shots of killer"),
    "body shots": (EVERY_CYCLE("-6 .shoot store"), IDLE, {}, "killed by the -6 shots of killer"),
    "tie feeding": (
        "cond *.numties 0 = start 5 .tie store stop "
        + EVERY_CYCLE("5 .tienum store -1 .tieloc store -900 .tieval store"),
        IDLE,
        {},
        "drained through ties by killer",
    ),
    "greedy birth": (IDLE, EVERY_CYCLE("100 .repro store"), {"kill_greedy_parents": "true"}, "too"),
    "oversize": (IDLE, EVERY_CYCLE("100 .strbody store"), {"max_body": 1050}, "max_body"),
}


def play_scene(palestra, killer, victim, world, *options):
    entries = {"killer": (killer, 2000), "victim": (victim, 2300)}
    (palestra.folder / "job.toml").write_text(
        "".join(
            f"[[species]]\nname = '{name}'\nsource = '{dna}'\n"
            f"at = [[{x}, 2000, 0]]\nfixed = true\n"
            for name, (dna, x) in entries.items()
        )
    )
    limit = sets(contest={"round_cycle_limit": 500})
    palestra("run", "job.toml", *ONE_ROUND, *limit, *sets(world=world), *options, "-o", "out.h5")
    told = explained(palestra)
    return told["summary"], {one["name"]: one for one in told["species"]}


@pytest.mark.parametrize("cause", SCENES)
def test_a_scene_with_one_cause_of_death_gets_that_cause(palestra, cause):
    *scene, words = SCENES[cause]
    summary, species = play_scene(palestra, *scene)
    assert species["victim"]["deaths"] == {cause: 1} and species["killer"]["deaths"] == {}
    assert species["victim"]["killers"] == ({"killer": 1} if "killer" in words else {})
    assert summary[0] == "victim lost." and words in summary[1]


def test_shock_loneliness_and_a_foul_are_causes_too(palestra):
    gift = "cond *.robage 3 = start -2 .shoot store 20000 .shootval store 628 .aimshoot store stop"
    for cause, victim, setting in [
        ("shock", gift, "species.victim.energy=30000"),
        ("loneliness", IDLE, "species.victim.must_be_multibot=true"),
        ("foul", EVERY_CYCLE("10 .mkshell store"), "contest.disqualification_level=2"),
    ]:
        _, species = play_scene(palestra, IDLE, victim, {}, "--set", setting, "--fresh")
        assert species["victim"]["deaths"] == {cause: 1}


def test_paralysis_is_told_with_its_cell_and_genes_that_never_ran_by_number(palestra):
    venom = "100 .strvenom store .dn .vloc store -3 .shoot store 50 .shootval store"
    victim = f"{IDLE} {EVERY_CYCLE('1 50 store ' * 10)} {IDLE}"
    world = {"cost.store": 4}
    richer = ["--set", "species.killer.energy=30000"]
    summary, species = play_scene(palestra, EVERY_CYCLE(venom), victim, world, *richer)
    share = species["victim"]["conditions"]["paralysed"]
    assert share > 0.9 and f"It was paralysed {share:.0%} of its life, and starved" in summary[1]
    assert [(each["by"], each["cell"]) for each in species["victim"]["overwritten"]] == [
        ("venom", ".dn")
    ]
    assert species["victim"]["idle_genes"] == [1, 3] and species["killer"]["idle_genes"] == []
    spent = species["victim"]["energy"]["spending"]
    assert spent["running DNA"] == 40 * species["victim"]["life"]


def test_two_versions_with_one_badge_are_said_to_have_left_each_other_alone(palestra):
    (palestra.folder / "copy.txt").write_text((BOTS / "crusher.txt").read_text())
    short = [*ONE_ROUND, *sets(contest={"round_cycle_cap": 1500}), "-o", "out.h5", "--fresh"]
    for rival, said in [("copy.txt", True), (BOTS / "hunter.txt", False)]:
        palestra("fight", BOTS / "crusher.txt", rival, *short)
        assert ("hardly attacked each other" in palestra("explain", "out.h5").stdout) == said


@pytest.fixture
def league(palestra):
    bots = [BOTS / f"{name}.txt" for name in ("hunter", "crusher", "leech")]
    brief = sets(contest={"round_cycle_cap": 50})
    palestra("fight", *bots, *ONE_ROUND, *brief, "--format", "round-robin", "-o", "out.h5")
    return palestra


def test_a_match_is_found_by_unique_parts_of_its_names(league):
    names = [one["name"] for one in explained(league, "--match", "LEE, hunt")["species"]]
    assert sorted(names[:2]) == ["hunter", "leech"]
    assert league("replay", "out.h5", "--match", "crush,leech").stdout.startswith("Match 1,")
    for wanted, message in [
        ("er,leech", "'er' fits 'hunter', 'crusher'"),
        ("hunted", "did you mean 'hunter'?"),
        ("leech", "1 (crusher v leech), 2 (hunter v leech)"),
        ("leech,hunter,crusher", "no match has all"),
        ("7", "there is no match 7"),
    ]:
        assert message in league("explain", "out.h5", "--match", wanted, status=2).stderr
    assert "3 matches to choose from" in league("explain", "out.h5", status=2).stderr


def test_replay_prints_the_chosen_rows_of_a_stored_round(league):
    command = ["replay", "out.h5", "--match", "hunter,leech", "--cells", ".robage"]
    everything = list(csv.DictReader(league(*command).stdout.splitlines()))
    bots = sorted({row["bot"] for row in everything if row["species"] == "leech"})[:2]
    done = league(*command, "--species", "lee", "--bots", ",".join(bots), "--cycles", "3-5")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert rows == [row for row in everything if row["bot"] in bots and 3 <= int(row["cycle"]) <= 5]
    assert len(rows) == 6 and "matches." in done.stderr
    assert "--cycles cannot be '2'" in league(*command, "--cycles", "5-2", status=2).stderr


def test_a_match_whose_rounds_carry_on_from_each_other_is_explained_whole(palestra):
    chain = sets(
        world={"dynamic_costs": "true"},
        contest={"rule": "fixed", "min_rounds": 3, "round_cycle_cap": 60},
        tournament={"replicates": 2},
    )
    palestra("fight", BOTS / "hunter.txt", BOTS / "leech.txt", *chain, "-o", "out.h5")
    assert column(palestra.folder / "out.h5", "rounds/carry_in")[-1] >= 0
    assert_balances_and_agrees_with_the_trace(palestra, 1)


def test_a_round_that_turns_out_otherwise_is_not_explained(league):
    with h5py.File(league.folder / "out.h5", "r+") as file:
        file["rounds/digest"][0] += 1
    done = league("explain", "out.h5", "--match", 0, status=1)
    assert "was stored" in done.stderr and done.stdout == ""


def test_culls_are_no_reason_and_a_cap_says_what_it_went_by(palestra):
    caps = {"species_population_cap": 3, "round_cycle_cap": 30, "round_cap_decider": "energy"}
    breeder = "cond *.robage 2 = start 50 .repro store stop"
    for name in "ab":
        (palestra.folder / f"{name}.txt").write_text(breeder)
    duel = ["fight", "a.txt", "b.txt", "--set", "species.b.energy=9000", *sets(contest=caps)]
    palestra(*duel, *sets(contest={"rule": "fixed", "min_rounds": 2}), "-o", "out.h5")
    score, fate, peace = explained(palestra)["summary"]
    assert score.endswith(" of 2, and a cap decided every round on energy.")
    assert fate.endswith("the time limit, not counting culls at the population cap.")
    assert "had no deaths" in fate and peace.endswith(" never attacked each other.")
    assert explained(palestra, "--round", 1)["summary"][0].endswith(" lost on energy at a cap.")


def test_a_cell_may_be_named_by_a_def_of_the_chosen_species(palestra):
    for name, cell in (("one", 50), ("two", 60)):
        (palestra.folder / f"{name}.txt").write_text(f"def hunt {cell}\nstart 7 .hunt store stop")
    study = ["fight", "one.txt", "two.txt", "--set", "contest.cycles=2"]
    palestra(*study, "-o", "out.h5")
    cells = ["--cells", ".hunt,50"]
    done = palestra("replay", "out.h5", *cells, "--species", "two")
    rows = csv.DictReader(done.stdout.splitlines())
    assert {(row[".hunt"], row["50"]) for row in rows} == {("7", "0")}
    assert ": Ran for 2 cycles." in done.stderr
    assert "--species" in palestra("replay", "out.h5", *cells, status=2).stderr
    assert "a number" in palestra("replay", "out.h5", "--cells", ".hut", status=2).stderr
    palestra(*study, "--set", "sweep.species.two.def.hunt=[70]", "-o", "swept.h5")
    refusal = palestra("replay", "swept.h5", *cells, "--species", "two", status=2).stderr
    assert "give the cell's number" in refusal
