"""No file or setting is played on in silence as something that it is not."""

import gzip
import re
import shutil
import unicodedata
import zipfile

import pytest
from harness import JOBS, ROOT, assert_same_results, attribute, column, sets

BOTS = JOBS / "bots"
DUEL = ["fight", BOTS / "hunter.txt", BOTS / "leech.txt"]
BRIEF = sets(contest={"rule": "fixed", "min_rounds": 1, "round_cycle_cap": 20})
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
GLIDERS = {
    "a.lif": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "b.LIFE": "#Life 1.06\r\n#D twice\r\n11\t5\r\n10 7\r\n12 6\r\n11 7\r\n12 7\r\n12 7\r\n",
    "c.lif": "#Life 1.05\n#D a glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "d.lif": "#Life 1.05\n#R 23/3\n#P 5 2\n***\n#P 6 0\n*\n.*\n",
    "marked.rle": "x = 3, y = 3, rule = B3/S23\nbx$2by$2oz!\n",
    "history.rle": "x = 3, y = 3, rule = LifeHistory\nBA$BDC$2AE!\n",
    "pattern.txt": GLIDER,
    "plain.txt": "!Name: glider\n.O\n..O\nOOO\n",
    "bare": "bo$2bo$3o!",
}


def write(palestra, name, text):
    path = palestra.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_every_form_of_a_pattern_is_the_same_species_of_life(palestra):
    files = [write(palestra, *item) for item in {"glider.rle": GLIDER, **GLIDERS}.items()]
    palestra("fight", *files, *BRIEF, "-o", "out.h5")
    assert attribute(palestra.folder / "out.h5", "world") == "life"
    fingerprints = column(palestra.folder / "out.h5", "species/fingerprint")
    assert len(fingerprints) == len(files) and len(set(fingerprints)) == 1


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("big.mc", "[M2] (golly 4.2)\n#R B3/S23\n$$..*$\n", "Golly's macrocell format"),
        ("big.txt", "#MCell 4.20\n#L .A$..A$3A\n", "MCell's format"),
        ("bad.lif", "#Life 1.06\n0 0\n1 x\n", "bad.lif:3: error: cannot read the place"),
        ("notes.txt", "My two bots.\n", "it has no gene"),
        ("notes.txt", "To start with, these are bots. All else is in the store.\n", "no DNA"),
        ("page.txt", "<!DOCTYPE html><html><body>404</body></html>\n", "HTML document"),
        ("job.txt", "[[species]]\nfile = 'a.txt'\n", "this is a job"),
        ("bot.txt", gzip.compress(b"cond start stop" * 9, mtime=0), "gzip compressed data"),
        ("glider.txt", GLIDER, "a species of the life world"),
    ],
)
def test_another_kind_of_file_is_named_and_never_a_bot(palestra, name, text, cause):
    rivals = DUEL[1:] if name.endswith(".txt") and name != "big.txt" else []
    refusal = palestra("fight", *rivals, write(palestra, name, text), "-o", "o.h5", status=2)
    assert cause in refusal.stderr and not list(palestra.folder.glob("o.h5*"))


def test_an_archive_and_a_results_file_are_named(palestra):
    with zipfile.ZipFile(palestra.folder / "bots.zip", "w") as archive:
        archive.write(BOTS / "hunter.txt", "hunter.txt")
    palestra(*DUEL, *BRIEF, "-o", "out.h5")
    assert "Zip archive" in palestra("check", "bots.zip", status=2).stderr
    assert "Hierarchical Data" in palestra("run", "out.h5", "-o", "o.h5", status=2).stderr


def test_a_folder_says_what_it_leaves_out_and_an_inert_species_can_be_asked_for(palestra):
    write(palestra, "field/README.txt", "My two bots.\n")
    write(palestra, "field/third.doc", "cond start stop")
    for bot in DUEL[1:]:
        shutil.copy(bot, palestra.folder / "field")
    told = palestra("fight", "field", *BRIEF, "-o", "out.h5").stderr
    assert "README.txt: notice: left out" in told and "'third.doc'" in told
    assert "'third.doc'" in palestra("check", "field", "--set", "species.inert=true").stderr
    assert "README" not in column(palestra.folder / "out.h5", "species/name")
    palestra("fight", "field", *BRIEF, *re.search("--set [^ \n]+", told)[0].split(), "-o", "all.h5")
    assert "README" in column(palestra.folder / "all.h5", "species/name")
    palestra("replay", "all.h5")


@pytest.mark.parametrize(
    "exclude, left",
    [
        ('"old"', "ab"),
        ('"field/old.rle"', "ab"),
        ('"./field/o*"', "ab"),
        ('"OLD.rle", "b.lif"', "a"),
        ('"other/old.rle"', None),
        ('"old", "odl"', None),
    ],
)
def test_an_exclude_takes_names_or_paths_and_must_match(palestra, exclude, left):
    for name, text in {"old.rle": GLIDER, "a.rle": GLIDER, "b.lif": GLIDERS["a.lif"]}.items():
        write(palestra, f"field/{name}", text)
    write(palestra, "job.toml", f'[[species]]\nfile = "field"\nexclude = [{exclude}]\n')
    done = palestra("check", "job.toml", status=0 if left else 2)
    if left:
        assert "".join(re.findall(r"^  (\w+):", done.stdout, re.MULTILINE)) == left
    else:
        assert "job.toml:2: error:" in done.stderr and "in exclude matches no file" in done.stderr


def followed(palestra, command):
    """The command with what its refusal says to set. That must be accepted."""
    refusal = palestra(*command, "--dry-run", status=2).stderr
    hints = re.findall(r"set (\w+\.[\w.]+) = (\"[\w-]+\"|[\w.-]*\w)", refusal)
    assert hints, refusal
    mended = [*command, *(word for pair in hints for word in ("--set", "=".join(pair)))]
    palestra(*mended, "--dry-run")
    return refusal, mended


@pytest.mark.parametrize(
    "settings, other",
    [
        (["sweep.world.mutation_multiplier=[1,4]"], "world.mutations_enabled is false"),
        (["world.preset=f1", "sweep.world.mutation_multiplier=[1,4]"], "species.mutations"),
        (["world.mutation_multiplier=4"], "world.mutations_enabled"),
        (["world.day_night=false", "sweep.world.day_length=[9,99]"], "world.day_night"),
        (["world.decay_amount=5"], "world.corpses"),
        (["sweep.contest.sprt_margin=[0.1,0.2]"], "contest.rule"),
        (["contest.cycles=9", "sweep.contest.round_cycle_cap=[5,6]"], "contest.cycles"),
        (["sweep.contest.resign_cycles=[5,6]"], "contest.resign_ratio"),
        (["contest.round_cycle_cap=100", "contest.round_cycle_limit=105"], "round_cycle_limit"),
        (["contest.round_cycle_cap=200000"], "round_cycle_limit"),
        (["contest.duel_cycle_cap=100", "contest.round_cycle_limit=119"], "round_cycle_limit"),
        (["tournament.format=rating", "tournament.rounds=1"], "the budget"),
    ],
)
def test_a_setting_that_another_defeats_is_refused_with_a_hint_that_works(
    palestra, settings, other
):
    refusal, _ = followed(palestra, DUEL + [word for each in settings for word in ("--set", each)])
    assert other in refusal


@pytest.mark.parametrize("cap", ["round_cycle_cap", "duel_cycle_cap"])
@pytest.mark.parametrize("cycles", [99, 100, 108])
def test_the_least_limit_that_is_accepted_lets_the_cap_decide(palestra, cap, cycles):
    contest = {"rule": "fixed", "min_rounds": 1, cap: cycles, "round_cycle_limit": cycles + 1}
    _, mended = followed(palestra, [*DUEL, *sets(contest=contest, species={"leech.count": 50})])
    palestra(*mended, "-o", "out.h5")
    assert column(palestra.folder / "out.h5", "rounds/ending") == ["cap"]


@pytest.mark.parametrize(
    "key", ["species.x.fil", "species.file", "species.name", "contest.min_round", "world.seed"]
    + ["min_rounds", "species.hunter.cont", "tournament.cycles", "world.cost.stor", "species.nam"]
)
def test_a_key_that_a_hint_names_is_known_there(palestra, key):
    refusal = palestra(*DUEL, "--set", f"{key}=1", "--dry-run", status=2).stderr
    hints = re.findall(r"(?:did you mean '|, as )(\w+\.[\w.]+)", refusal)
    assert hints or key not in ("contest.min_round", "world.cost.stor"), refusal
    for hint in hints:
        again = palestra(*DUEL, "--set", f"{hint}=1", "--dry-run", status=None)
        assert "unknown key" not in again.stderr


def test_fight_plays_bots_under_modern_unless_told_otherwise(palestra):
    assert "the preset modern" in palestra(*DUEL, *BRIEF, "-o", "usual.h5").stderr
    palestra(*DUEL, *BRIEF, "--preset", "modern", "-o", "modern.h5")
    assert_same_results(palestra.folder / "usual.h5", palestra.folder / "modern.h5")
    palestra(*DUEL, *BRIEF, "--preset", "none", "-o", "none.h5")
    assert column(palestra.folder / "none.h5", "species/name") == ["hunter", "leech"]


@pytest.mark.parametrize(
    "contest, rounds", [({}, 3), ({"min_rounds": 20}, 20), ({"rule": "margin"}, 5)]
)
def test_what_the_job_says_beats_its_presets_win_cap(palestra, contest, rounds):
    lopsided = sets(contest={"round_cycle_cap": 10, **contest}, species={"leech.count": 50})
    palestra(*DUEL, *lopsided, "-o", "out.h5")
    assert column(palestra.folder / "out.h5", "matches/rounds") == [rounds]


def test_four_parchis_players_are_ranked_and_the_margin_rule_gets_advice_that_works(palestra):
    table = ["fight", JOBS / "parchis/species"]
    assert " wins " in palestra(*table, "-o", "out.h5").stdout
    assert column(palestra.folder / "out.h5", "standings/place") == [1, 2, 3, 4]
    told = palestra(*table, "--set", "contest.rule=margin", "-o", "margin.h5").stdout
    advice = re.search(r"(--set .*)\.\n", told)[1].split()
    assert " wins " in palestra(*table, *advice, "-o", "advised.h5").stdout


def test_both_spellings_of_a_name_give_one_result(palestra):
    for form in ("NFC", "NFD"):
        name, other = (unicodedata.normalize(each, "Ñandú") for each in (form, "NFD"))
        write(palestra, f"{form}/{name}.txt", (BOTS / "hunter.txt").read_text())
        count = sets(species={f"{other}.count": 7})
        palestra("fight", form, BOTS / "leech.txt", *BRIEF, *count, "-o", f"{form}.h5")
    assert_same_results(palestra.folder / "NFC.h5", palestra.folder / "NFD.h5")


def test_a_first_release_file_with_a_decomposed_name_replays_and_goes_on(palestra):
    stored = (ROOT / "tests/cli/formats/decomposed-1.h5.gz").read_bytes()
    write(palestra, "out.h5", gzip.decompress(stored))
    files = [write(palestra, "N\u0303u.rle", GLIDER), write(palestra, "row.rle", "3o!")]
    palestra("replay", "out.h5", "--match", "\u00d1u")
    palestra("fight", *files, *BRIEF, "--set", "contest.min_rounds=3", "-o", "out.h5")
    assert column(palestra.folder / "out.h5", "timing/played_now") == [0, 1, 1]


def test_a_plant_made_an_animal_replays_extends_and_runs_under_mpirun(palestra):
    command = [*DUEL[:2], *BRIEF, "--set", "species.Alga_Minimalis.plant=false", "-o", "out.h5"]
    palestra(*command)
    palestra("replay", "out.h5")
    palestra(*command, "--set", "contest.min_rounds=2", ranks=2)
    assert column(palestra.folder / "out.h5", "timing/played_now") == [0, 1]


def test_the_fingerprint_covers_every_entry_of_a_name(palestra):
    found = []
    for second in ("3o!", "4o!"):
        entries = (f"[[species]]\nname = 'a'\nsource = '{each}'\n" for each in ("2o$2o!", second))
        write(palestra, "job.toml", "world.type = 'life'\ncontest.cycles = 1\n" + "".join(entries))
        palestra("run", "job.toml", "-o", "out.h5", "--fresh")
        found += column(palestra.folder / "out.h5", "species/fingerprint")
    assert len(set(found)) == len(found) == 2


def test_probe_tells_how_to_see_part_of_a_large_league(palestra):
    for number in range(21):
        write(palestra, f"field/{number}.txt", "cond start 1 .up store stop")
    write(palestra, "job.toml", "tournament.format = 'round-robin'\n[[species]]\nfile = 'field'\n")
    assert "name only the species" in palestra("probe", "job.toml", "--cycles", 1, status=2).stderr
    palestra("probe", "field/0.txt", "field/1.txt", "--cycles", 1)


def test_survivors_are_patterns_in_life_and_refused_where_nothing_changes(palestra):
    palestra("fight", write(palestra, "g.rle", GLIDER), "--set", "contest.cycles=4", "-o", "out.h5")
    palestra("replay", "out.h5", "--survivors", "left")
    assert "5 cells in 3 x 3" in palestra("check", "left").stdout
    palestra("fight", JOBS / "grid/species/wary.toml", "--set", "contest.cycles=4", "-o", "g.h5")
    assert "do not change" in palestra("replay", "g.h5", "--survivors", "none", status=2).stderr
