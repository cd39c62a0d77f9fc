"""Results files that the real program writes, each played once for the whole session."""

import functools
import json

import pytest
from harness import BUILD, JOBS, Program, sets
from matplotlib.figure import Figure

from palestra.report.command import main

ODD_NAMES = ["</script><b>Ñandú", "=1+1", "$x_1$", "_quiet  & 漢"]
FIVE = [f"s{strength}.script" for strength in range(1, 6)]
DUEL = ["s2.script", "s3.script"]
VOIDS = sets(world={"void_chance": 0.2})


def league(name, **contest):
    return ["fight", *FIVE, "--format", name, *VOIDS, *sets(contest={"max_rounds": 30, **contest})]


SCRIPTED = {
    **{
        name: league(name) + sets(tournament={"replicates": 2})
        for name in ("contest", "round-robin", "swiss", "ladder", "cup", "hill")
    },
    "gauntlet": league("gauntlet") + sets(tournament={"challengers": '["s3"]'}),
    "sprt": league("round-robin", rule="sprt", sprt_margin=0.2),
    "fixed": league("round-robin", rule="fixed", min_rounds=6),
    "win_cap": league("round-robin", win_cap=7),
    "duel": ["fight", "s1.script", "s5.script", *sets(contest={"trace_every": 1})],
    "duels": ["fight", *DUEL, *sets(tournament={"replicates": 40})],
    "short-duels": ["fight", "s1.script", "s2.script", *sets(tournament={"replicates": 500})]
    + sets(contest={"rule": "fixed", "min_rounds": 5}, sweep={"world.cycles": [10]}),
    "long": ["fight", *DUEL, *sets(contest={"rule": "fixed", "min_rounds": 40000})],
    "seed-2": league("round-robin") + ["--seed", 2],
    "seed-10": league("round-robin") + ["--seed", 10],
    "longer-rounds": league("round-robin") + ["--seed", 2, *sets(world={"cycles": 50})],
    "sweep": ["fight", *DUEL, *sets(contest={"rule": "fixed", "min_rounds": 30})]
    + sets(sweep={"world.void_chance": [0.5, 0.0], "world.carries": "[false,true]"}),
    "study": ["fight", "s1.script", *sets(contest={"min_rounds": 3})]
    + sets(sweep={"contest.cycles": [20, 30]}),
    "brief-study": ["fight", "s1.script", "--set", "contest.cycles=20"]
    + sets(sweep={"world.carries": "[false,true]"}),
    "survival": ["fight", "s1.script", "--format", "survival", "--seed", 3]
    + sets(world={"void_chance": 0.7}, contest={"cycles": 20}, tournament={"replicates": 4}),
    "all-void": ["fight", *DUEL, *sets(world={"void_chance": 1}, contest={"max_rounds": 6})],
    "mostly-void": ["fight", *DUEL, *sets(world={"void_chance": 0.7})]
    + sets(tournament={"replicates": 20}, contest={"rule": "fixed", "min_rounds": 1}),
    "void-ladder": ["fight", "s1.script", "s5.script", "--format", "ladder"]
    + sets(sweep={"world.void_chance": [0.0, 1.0]}, contest={"max_rounds": 30}),
    "errors": ["fight", "faulty.script", *DUEL, "--format", "round-robin"],
    "partial": [*league("round-robin"), "--threads", 1, *sets(world={"cycle_seconds": 0.005})],
    "unstarted": ["fight", *DUEL, *sets(world={"cycle_seconds": 0.01, "cycles": 1000000})],
    "odd-names": ["run", "odd-names.toml"],
    "crowd": ["fight", "crowd", "--format", "swiss"]
    + sets(contest={"rule": "fixed", "min_rounds": 3}),
    "twenty": ["fight", *(f"crowd/c{number}.script" for number in range(20))],
}
BRIEFLY = sets(contest={"rule": "fixed", "min_rounds": 4, "round_cycle_cap": 100})
REAL = {
    "darwinbots": [JOBS / "bots/hunter.txt", JOBS / "bots/crusher.txt", "--preset", "f1"],
    "fouls": [JOBS / "bots/hunter.txt", JOBS / "bots/leech.txt", "--preset", "f3"],
    "grid": [JOBS / "grid/species/grazer.toml", JOBS / "grid/species/wary.toml"],
    "life": [JOBS / "life/patterns/acorn.rle", JOBS / "life/patterns/r-pentomino.rle"],
    "parchis": [JOBS / "parchis/species"],
}
# Seasons of a league in Life, first to three. The second has a late entrant, and lacks another.
EIGHT = ["hunter", "crusher", "Ñandú", "[b]a|b[/b]", "<i>x</i> & y", "../CON", "con", "=1+1"]
SEASONS = {"season-1": (1, EIGHT), "season-2": (2, ["a late entrant", *EIGHT[:3]])}
JOB_FILES = {"sun": "sweep.toml", "league": "league.toml", "life-duel": "life/duel.toml"}
RECORDED = sets(contest={"statistics": "true", "keep_genomes": 3, "lineage": "true"})
RECORDED += sets(contest={"cycles": 1500})
STOPPED_AFTER = {"partial": 12, "unstarted": 0}


def write_species(folder):
    for strength, name in enumerate(FIVE, 1):
        (folder / name).write_text(f"strength {strength}\n")
    (folder / "faulty.script").write_text("strength 2 throws 0.4\n")
    (folder / "crowd").mkdir()
    for number in range(500):
        (folder / f"crowd/c{number}.script").write_text(f"strength {number + 1}" + " " * 5000)
    for season, (seed, names) in SEASONS.items():
        (folder / f"{season}.toml").write_text(
            f'seed = {seed}\n[world]\ntype = "life"\nwidth = 64\nheight = 64\n'
            '[contest]\nwin_cap = 3\nround_cycle_cap = 60\n[tournament]\nformat = "round-robin"\n'
            + "".join(
                f"[[species]]\nname = {json.dumps(name)}\n"
                f'source = "#C a private line\\nx = 3, y = 3\\nb2o$2o$bo!"\ncount = 2\n'
                for name in names
            )
        )
    (folder / "odd-names.toml").write_text(
        '[world]\ntype = "scripted"\n[tournament]\nformat = "contest"\n'
        '[sweep]\n"world.cycles" = [10, 20]\n'
        + "".join(
            f'[[species]]\nname = {json.dumps(name)}\nsource = "strength {9 ** -place}"\n'
            for place, name in enumerate(ODD_NAMES)
        )
    )


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """played("swiss") is the path of that tournament's results. Tests must not change it."""
    folder = tmp_path_factory.mktemp("played")
    write_species(folder)

    @functools.cache
    def play(name):
        if name in REAL:
            program, arguments = "palestra", ["fight", *REAL[name], *BRIEFLY]
        elif name in SEASONS:
            program, arguments = "palestra", ["run", f"{name}.toml"]
        elif name == "mutating":
            program, arguments = "palestra", ["run", JOBS / "darwinbots-evolution.toml", *RECORDED]
        elif name in JOB_FILES:
            program, arguments = "palestra", ["run", JOBS / JOB_FILES[name]]
        else:
            program, arguments = "bin/palestra-scripted", SCRIPTED[name]
        run = Program(BUILD / program, folder)
        if name in STOPPED_AFTER:
            run.stop_after(STOPPED_AFTER[name], *arguments, output=f"{name}.h5")
        else:
            run(*arguments, "-o", f"{name}.h5", status=int(name == "errors"))
        return folder / f"{name}.h5"

    return play


@pytest.fixture(params=[name for name in [*SCRIPTED, *REAL] if name not in ("long", "short-duels")])
def any_file(request, played):
    return played(request.param)


@pytest.fixture(scope="session")
def report(played, tmp_path_factory):
    """report("swiss", "--match", 0) is the path of that page, written once for the session."""

    @functools.cache
    def write(name, *options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        assert main([str(played(name)), "-o", str(path), *map(str, options)]) == 0
        return path

    return write


@pytest.fixture
def eight():
    return EIGHT


@pytest.fixture
def odd_names():
    return ODD_NAMES


@pytest.fixture
def ax():
    return Figure().add_subplot()
