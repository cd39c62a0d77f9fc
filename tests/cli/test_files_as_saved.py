"""Files give the same result however they were saved, and oversized ones are refused quickly."""

import os
import resource

import pytest
from harness import JOBS, ROOT, column

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "zero-width spaces": lambda text: text.replace(" ", "\u200b ")
    .replace("\n", "\n\ufeff")
    .encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
KINDS = {
    "bot.txt": "' año\n" + (JOBS / "bots/hunter.txt").read_text(),
    "pattern.rle": "#C año\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n",
    "pattern.cells": "!Name: año\n.OO\nOO.\n.O.\n",
    "parchis.toml": "# año\n" + (JOBS / "parchis/species/classic.toml").read_text(),
    "grid.toml": "# año\n" + (JOBS / "grid/species/wary.toml").read_text(),
}
JOB = """# año
[contest]
cycles = 30
rule = "fixed"
[tournament]
format = "round-robin"
[[species]]
name = "one"
file = "{file}"
"""


def digests(palestra, job, species_name, species):
    (palestra.folder / species_name).parent.mkdir(exist_ok=True)
    (palestra.folder / species_name).write_bytes(species)
    (palestra.folder / "job.toml").write_bytes(job)
    told = palestra("run", "job.toml", "-o", "out.h5", "--fresh").stderr
    assert "warning" not in told
    return [column(palestra.folder / "out.h5", name) for name in ("rounds/digest", "rounds/key")]


@pytest.mark.parametrize("name", KINDS)
def test_every_form_of_a_job_and_its_species_gives_the_clean_result(palestra, name):
    job, species = JOB.format(file=name), KINDS[name]
    clean = digests(palestra, job.encode(), name, species.encode())
    for form, save in FORMS.items():
        assert digests(palestra, save(job), name, save(species)) == clean, form
    odd = f"mi año [2] (b)/{name.upper()}"
    shouted = JOB.format(file=odd).replace("round-robin", "Round-Robin").replace("fixed", "FIXED")
    assert digests(palestra, shouted.encode(), odd, species.encode()) == clean


def test_every_form_of_darwinbots_own_files_gives_the_clean_import(palestra):
    samples = ROOT / "tests/import/samples"
    texts = {
        "my.set": (samples / "real-2.44.1a.set").read_text("cp1252"),
        "hunter.mrate": (samples / "made.mrate").read_text(),
        "Global.gset": "#FALSE#\n 30000\n#TRUE#\n",
    }

    def jobs(form, save):
        for name, text in texts.items():
            (palestra.folder / name).write_bytes(save(text))
        for name in ("my.set", "hunter.mrate"):
            palestra("import", name, "-o", f"{form}/{name}", "--bots", samples)
            yield (palestra.folder / form / name / "job.toml").read_text()

    clean = list(jobs("clean", str.encode))
    for form, save in FORMS.items():
        assert list(jobs(form, save)) == clean, form


def test_a_name_gives_the_same_rounds_in_any_encoding(palestra):
    bot = KINDS["bot.txt"].encode()
    job = JOB.format(file="b.txt").replace("one", "Ñandú’s œuf")
    clean = digests(palestra, job.encode(), "b.txt", bot)
    assert digests(palestra, job.encode("cp1252"), "b.txt", bot) == clean
    unnamed = JOB.format(file="bots").replace('name = "one"', "").encode()
    file = os.fsdecode("bots/Ñandú’s œuf.txt".encode("cp1252"))
    assert digests(palestra, unnamed, file, bot) == clean


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("j.toml", "[world]\ncost.age = 0,5\n", "decimal comma"),
        ("j.toml", "[world]\npreset = “f1”\n", "curly quotes"),
        ("j.toml", '[[species]]\nfile = "bots\\my.txt"\n', "backslash"),
        ("j.toml", "[world]\n[/code]\n", "forum tag"),
        ("j.toml", "[code]\n[world]\n", "forum tag"),
        ("s.toml", "base = 1\nnoise = 0,5\n", "decimal comma"),
        ("s.toml", "noise = 0\nbase = “progress”\n", "curly quotes"),
        ("s.toml", "[code]\nbase = 1\n", "forum tag"),
        ("b.txt", "start\n1,5 .up store stop\n", "comma"),
        ("b.txt", "start stop\n’ a comment\n", "straight apostrophe"),
        ("b.txt", "[code]\nstart stop\n", "markup"),
        ("b.txt", "' nothing\n", "no gene"),
        ("b.txt", "start\n\0\1\2stop", "binary"),
        ("b.txt", "start stop\n".encode("utf-16-le").decode(), "byte-order mark"),
        ("p.rle", "[code]\nx = 1, y = 1\no!\n", "markup"),
        ("p.cells", "OO\n[/code]\n", "markup"),
    ],
)
def test_what_is_ambiguous_gets_a_message_that_names_the_cause(palestra, name, text, cause):
    (palestra.folder / name).write_text(text)
    told = palestra("check", name, "--strict", status=2).stderr
    assert told.startswith(name) and cause in told


def test_skip_bad_plays_on_without_the_files_that_do_not_load(scripted):
    for name in ("x.script", "y.script"):
        (scripted.folder / name).write_text("nonsense")
    assert scripted("fight", ".", "-o", "out.h5", status=2).stderr.count("error") == 2
    assert scripted("fight", ".", "-o", "out.h5", "--skip-bad").stderr.count("skipped") == 2
    assert len(column(scripted.folder / "out.h5", "species/name")) == 5


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def entries(count):
    return "".join(f"[[species]]\nname = 'n{i}'\nsource = 'start'\n" for i in range(count))


TOO_LARGE = {
    "file": ("b.txt", lambda: "1 " * 9_000_000, "16 MB"),
    "job": ("j.toml", lambda: "[world]\na = [" + "1," * 7_000_000 + "]", "too many"),
    "dna": ("b.txt", lambda: "start " * 2_000_000, "32000"),
    "pattern": ("p.rle", lambda: "x = 1, y = 1\n2000000000o2000000000$o!", "16384"),
    "board": (
        "j.toml",
        lambda: "[world]\ntype = 'life'\nwidth = 1e6\n[[species]]\nname = 'a'",
        "16384",
    ),
    "grid": ("j.toml", lambda: "[world]\ntype = 'grid'\nwidth = 1e9", "out of range"),
    "founders": ("j.toml", lambda: entries(1) + "count = 1e9", "out of range"),
    "length": ("s.toml", lambda: f"base = '{'(' * 100000}1{')' * 100000}'", "2000"),
    "depth": ("s.toml", lambda: f"base = '{'(' * 900}1{')' * 900}'", "deeper than 64"),
    "entrants": ("j.toml", lambda: entries(10001), "10000"),
    "one world": ("j.toml", lambda: entries(21), "round-robin"),
    "matches": ("j.toml", lambda: "tournament.format = 'round-robin'\n" + entries(3200), "5000000"),
    "sweep": (
        "j.toml",
        lambda: "[sweep]\n"
        + "".join(f"world.cost.{key} = {list(range(1000))}\n" for key in ("age", "tie", "shot"))
        + entries(2),
        "10000",
    ),
}


@pytest.mark.parametrize("what", TOO_LARGE)
def test_past_a_limit_comes_a_quick_refusal(palestra, what):
    name, make, cause = TOO_LARGE[what]
    (palestra.folder / name).write_text(make())
    told = palestra("check", name, status=2, preexec_fn=capped).stderr
    assert cause in told and len(told) < 1000


def test_an_endless_file_is_refused(palestra):
    assert "16 MB" in palestra("check", "/dev/zero", status=2, preexec_fn=capped).stderr
