"""`palestra import`, and DarwinBots' own files in and beside a job."""

import os
import resource
import shutil
import struct
import tomllib

import pytest
from harness import REAL_BOTS, ROOT, assert_same_results, attribute, column

SAMPLES = ROOT / "tests/import/samples"
SHIPPED = REAL_BOTS.parent / "darwinbots/samples"
BOTS = SAMPLES / "bots"
SET, SIM, DBO, MRATE = (
    SAMPLES / name
    for name in ("real-2.44.1a.set", "made-2.48.32.sim", "real-2.44.1a.dbo", "made.mrate")
)
# max_body is 30000, rates scale with length, and the fouls are those of F2.
GLOBALS = '0 30000 0 0 0 0 0 0 0 0 0 1.3 17 0 0 1 0 7 1 3000 1 1071 1071 15 100 30 "" 0 0 16000 1'
SHORT = ("--set", "contest.cycles=50")


def job_in(folder, name="job.toml"):
    return tomllib.loads((folder / name).read_text())


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def write_set(folder, changes):
    """The sample .set with other lines, by their numbers."""
    lines = SET.read_bytes().split(b"\r\n")
    for number, line in changes.items():
        lines[number - 1] = line.encode("cp1252")
    (folder / "my.set").write_bytes(b"\r\n".join(lines))


def write_globals(folder):
    (folder / "global.GSET").write_text(GLOBALS.replace(" ", "\r\n"))


def text16(text):
    return struct.pack("<h", len(text)) + text


def test_a_set_gives_a_short_job_that_plays_and_copies_of_its_bots(palestra):
    done = palestra("import", SET, "-o", "a/b", "--bots", SAMPLES)
    assert "palestra run a/b/job.toml" in done.stdout and "no chloroplasts" in done.stderr
    folder = palestra.folder / "a/b"
    job = job_in(folder)
    assert job["seed"] == 4321 and job["contest"] == {"cycles": 5000}
    assert job["world"]["cost"]["store"] == 0.04 and "movement_efficiency" not in job["world"]
    assert [entry.get("count") for entry in job["species"]] == [4, 3, None]
    for entry, name in zip(job["species"], ("Plant.txt", "hunter.txt", "pair.txt")):
        assert (folder / entry["file"]).read_bytes() == (BOTS / name).read_bytes()
    assert palestra("run", folder / "job.toml", "-o", "out.h5", *SHORT).stderr.count("notice") == 0


@pytest.mark.parametrize("name", ["Chloroplast Ecosystem", "Ledge Island", "Simple Simulation",
                                  "Small Sex Simulation", "Large Sex Simulation"])  # fmt: skip
def test_the_shipped_settings_import_and_play(palestra, name):
    if not SHIPPED.exists():
        pytest.skip(f"there is no {SHIPPED}")
    assert palestra("import", SHIPPED / f"{name}.set", "-o", "w", "--bots", REAL_BOTS).stderr == ""
    palestra("run", "w/job.toml", "-o", "out.h5", *SHORT)
    assert column(palestra.folder / "out.h5", "rounds/cycles") == [50]


def test_a_contest_keeps_its_numbers_and_has_no_length(palestra):
    write_set(palestra.folder, {168: "#TRUE#"})
    with open(palestra.folder / "my.set", "a") as file:
        file.write("0\n" * 26 + "7\n2\n1500\n300\n")
    palestra("import", "my.set", "-o", "w", "--bots", BOTS)
    assert job_in(palestra.folder / "w")["contest"] == {
        "min_rounds": 7,
        "win_cap": 2,
        "duel_cycle_cap": 1500,
        "duel_population_cap": 300,
    }


def test_bots_are_found_in_any_case_and_all_missing_ones_are_named(palestra):
    write_set(palestra.folder, {50: '"Éclair [2].TXT"'})
    shutil.copy(BOTS / "hunter.txt", palestra.folder / "éCLAIR [2].txt")
    before = contents(palestra.folder)
    told = palestra("import", "my.set", "-o", "w/x", status=2).stderr.splitlines()
    assert [line.split("'")[1] for line in told] == ["Plant.txt", "pair.txt"]
    assert told[1].startswith("my.set:90: ") and contents(palestra.folder) == before
    palestra("import", "my.set", "-o", "w", "--bots", BOTS)
    assert "  Éclair [2]: 112 tokens" in palestra("check", "w/job.toml").stdout


def test_what_a_job_may_not_have_is_mended(palestra):
    # One file as a plant and as an animal, too much energy, and an area from right to left.
    write_set(palestra.folder, {50: '"Plant.txt"', 55: "40000", 452: "1", 453: ".5"})
    told = palestra("import", "my.set", "-o", "w", "--bots", BOTS).stderr
    assert "my.set:50: warning: energy is out of range at 40000, and is taken as 32000" in told
    entry = job_in(palestra.folder / "w")["species"][1]
    assert (entry["name"], entry["area"]) == ("Plant (animal)", [0.5, 0, 1, 1])


def test_a_sim_gives_every_living_design_commonest_first(palestra):
    told = palestra("import", SIM, "-o", "w").stdout
    assert "1 teleporter" in told and "the running world at cycle 118" in told
    folder = palestra.folder / "w"
    names = ["0001-pair-x10", "0002-hunter-x2", "0003-hunter-x1", "0004-hunter-x1"]
    assert sorted(path.stem for path in (folder / "bots").iterdir()) == names
    seeded = [(entry["name"], entry.get("count", 5)) for entry in job_in(folder)["species"]]
    assert seeded == [("Plant", 4), *[("hunter", 1)] * 3, ("pair", 5)]
    living = job_in(folder, "population.toml")["species"]
    assert [entry["count"] for entry in living] == [10, 6, 2, 1, 1]
    for job in ("job", "population"):
        palestra("run", f"w/{job}.toml", "-o", f"{job}.h5", *SHORT)
    palestra("fight", "w/bots", "--preset", "f1", "-o", "league.h5", *SHORT)


def test_an_extinct_species_is_taken_from_its_file_or_named(palestra):
    # The six plants now belong to a species that the file does not list.
    renamed = SIM.read_bytes().replace(text16(b"Plant.txt"), text16(b"Other.txt"), 6)
    (palestra.folder / "my.sim").write_bytes(renamed)
    assert "nor a file of 'Plant.txt'" in palestra("import", "my.sim", "-o", "a").stderr
    assert palestra("import", "my.sim", "-o", "b", "--bots", BOTS).stderr == ""
    for job in ("job.toml", "population.toml"):
        entries = job_in(palestra.folder / "b", job)["species"]
        plants = [entry["file"] for entry in entries if entry.get("plant")]
        assert plants == ["plants/0001-Other-x6.txt", "founders/Plant.txt"]


def test_a_world_of_very_many_species_still_plays(palestra):
    data = DBO.read_bytes()
    record = data[2 : 2 + (len(data) - 2) // 2]
    bots = [record.replace(text16(b"pair.txt"), text16(b"(%d)p.txt" % n)) for n in range(130)]
    (palestra.folder / "my.dbo").write_bytes(struct.pack("<h", 130) + b"".join(bots))
    assert "leaves out the last 30" in palestra("import", "my.dbo", "-o", "w").stderr
    assert len(list((palestra.folder / "w/bots").iterdir())) == 130
    palestra("run", "w/job.toml", "-o", "out.h5", *SHORT)


@pytest.mark.parametrize(
    "name",
    [b"../../up.txt", b"/tmp/root.txt", b"..\\..\\up.txt", b"..", b"", b'a"\n[world]\nx=\'.txt',
     b"-rf *?.txt", b"nul\0\x1a.txt", b"a\xa0b\x85.txt", "a\u2028b.txt".encode(), b"\x81\x8d.txt",
     b"\xe9" * 3000],
    ids=lambda name: ascii(name[:12]),
)  # fmt: skip
def test_a_name_stays_text(palestra, name):
    (palestra.folder / "my.dbo").write_bytes(
        DBO.read_bytes().replace(text16(b"pair.txt"), text16(name))
    )
    palestra("import", "my.dbo", "-o", "a/b/c")
    folder = palestra.folder / "a/b/c"
    (entry,) = job_in(folder)["species"]
    written = {path for path in (palestra.folder / "a").rglob("*") if path.is_file()}
    assert written == {folder / "job.toml", folder / entry["file"]}
    assert ": 36 tokens, 3 genes" in palestra("check", folder / "job.toml").stdout


def test_import_fills_an_empty_folder_and_never_overwrites(palestra):
    (palestra.folder / "link").symlink_to("nowhere")
    (palestra.folder / "w").mkdir()
    inode = (palestra.folder / "w").stat().st_ino
    palestra("import", DBO, "-o", "w/")
    assert (palestra.folder / "w").stat().st_ino == inode
    assert sorted(os.listdir(palestra.folder / "w")) == ["bots", "job.toml"]
    before = contents(palestra.folder)
    for target in ("w", "w/job.toml", "w/job.toml/below", ".", "link"):
        palestra("import", SIM, "-o", target, status=2)
    assert contents(palestra.folder) == before


def test_a_full_disk_leaves_nothing(palestra):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500))

    assert "job.toml" in palestra("import", SIM, "-o", "w", status=1, preexec_fn=limit).stderr
    assert contents(palestra.folder) == {}


@pytest.mark.parametrize(
    "name, content, place",
    [
        ("cut.sim", SIM.read_bytes()[:100000], "cut.sim: error: at byte "),
        ("cut.dbo", DBO.read_bytes()[:-1], "cut.dbo: error: at byte "),
        ("empty.sim", b"", "empty.sim: error: at byte 0"),
        ("cut.set", b"\n".join(SET.read_bytes().split(b"\n")[:400]), "cut.set:400: "),
        ("sim.set", SIM.read_bytes(), "sim.set:1: "),
        ("notes.txt", b"Dear diary", "notes.txt:1: "),
        ("photo.png", b"\x89PNG", "photo.png:1: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_at_its_place(palestra, name, content, place):
    (palestra.folder / name).write_bytes(content)
    assert palestra("import", name, "-o", "w", status=2).stderr.startswith(place)
    assert os.listdir(palestra.folder) == [name]


def test_import_takes_rates_and_globals_where_darwinbots_would(palestra):
    shutil.copytree(BOTS, palestra.folder, dirs_exist_ok=True)
    shutil.copy(MRATE, palestra.folder / "HUNTER.mrate")
    write_set(palestra.folder, {})
    write_globals(palestra.folder)
    for file, rate in (("my.set", 160), ("hunter.txt", 812.5), ("HUNTER.mrate", 812.5)):
        assert "Took global.GSET" in palestra("import", file, "-o", f"{file}.d").stdout
        job = job_in(palestra.folder / f"{file}.d")
        assert job["world"]["max_body"] == 30000 and job["contest"]["disqualification_level"] == 1
        (entry,) = (entry for entry in job["species"] if entry["file"] == "bots/hunter.txt")
        assert entry["mutation_rates"]["copy_error"]["rate"] == rate
        assert entry["mutation_rates"]["absolute"]


@pytest.mark.parametrize("command", ["run", "fight", "check"])
def test_other_commands_point_to_import(palestra, command):
    write_globals(palestra.folder)
    shutil.copy(SET, palestra.folder / "from a forum.txt")
    output = [] if command == "check" else ["-o", "out.h5"]
    for file in (SET, SIM, DBO, MRATE, "global.GSET", "from a forum.txt"):
        assert "`palestra import" in palestra(command, file, *output, status=2).stderr


def test_a_job_or_a_bot_may_still_have_such_an_extension(palestra):
    shutil.copy(BOTS / "pair.txt", palestra.folder / "pair.set")
    (palestra.folder / "job.sim").write_text('[[species]]\nfile = "pair.set"\n')
    palestra("run", "job.sim", "-o", "out.h5", *SHORT)


class TestFilesBesideABot:
    @pytest.fixture(autouse=True)
    def folder(self, palestra):
        shutil.copytree(BOTS, palestra.folder / "bots")
        self.palestra = palestra

    def add_files(self):
        shutil.copy(MRATE, self.palestra.folder / "bots/hunter.mrate")
        write_globals(self.palestra.folder / "bots")

    def play(self, output, world="", species="", *options, status=0):
        (self.palestra.folder / "job.toml").write_text(
            f'[world]\npreset = "f1"\n{world}\n[[species]]\nfile = "bots/hunter.txt"\n{species}\n'
        )
        return self.palestra("run", "job.toml", "-o", output, *SHORT, *options, status=status)

    def resolved(self, output):
        return tomllib.loads(attribute(self.palestra.folder / output, "job"))

    def test_change_nothing_and_get_a_notice_with_the_key(self, palestra):
        assert "notice" not in self.play("before.h5").stderr
        self.add_files()
        told = self.play("after.h5").stderr
        assert 'mrate = "bots/hunter.mrate"' in told and 'gset = "bots/global.GSET"' in told
        assert_same_results(palestra.folder / "before.h5", palestra.folder / "after.h5")
        assert "notice" not in self.play("quiet.h5", 'gset = ""', 'mrate = ""').stderr
        assert "bots/hunter.mrate: notice" in palestra("check", "--strict", "bots").stderr

    def test_are_taken_when_named_and_the_jobs_own_keys_win(self, palestra):
        self.add_files()
        world = 'gset = "bots/global.GSET"\nmax_body = 100'
        species = 'mrate = "bots/hunter.mrate"\nmutation_rates.point.rate = 9'
        assert "notice" not in self.play("out.h5", world, species).stderr
        job = self.resolved("out.h5")
        assert job["world"]["max_body"] == 100 and job["contest"]["disqualification_level"] == 1
        rates = job["species"][0]["mutation_rates"]
        assert (rates["point"]["rate"], rates["copy_error"]["rate"]) == (9, 812.5)
        assert job["species"][0]["mutations"] and rates["absolute"]
        shutil.rmtree(palestra.folder / "bots")
        palestra("replay", "out.h5")

    def test_a_star_gives_each_bot_its_own(self, palestra):
        self.add_files()
        palestra("fight", "bots", "--set", "species.mrate=*.mrate", "-o", "out.h5", *SHORT)
        species = self.resolved("out.h5")["species"]
        assert [entry["name"] for entry in species if "mutation_rates" in entry] == ["hunter"]

    def test_are_refused_if_missing_damaged_or_swept(self, palestra):
        assert "job.toml:6: error" in self.play("o.h5", "", 'mrate = "no"', status=2).stderr
        (palestra.folder / "bad").write_text("0\n0,5\n")
        assert "bad:2: error" in self.play("o.h5", 'gset = "bad"', status=2).stderr
        sweep = ("--set", 'sweep.species.mrate=["a", "b"]')
        assert "cannot be swept" in self.play("o.h5", "", "", *sweep, status=2).stderr
