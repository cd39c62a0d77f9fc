"""The README, the manual and the examples say what is so."""

import re
import tomllib

import pytest
from guides import blocks, follow_guide, shell
from harness import BUILD, JOBS, ROOT, attribute

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE_JOBS = [
    path for path in sorted(JOBS.rglob("*.toml")) if "species" in tomllib.loads(path.read_text())
]


def test_every_command_in_the_readme_works(tmp_path):
    first, *others = blocks(ROOT / "README.md", "sh")
    # scripts/test is what runs this test.
    assert re.findall(r"^\S+", first, re.MULTILINE) == ["scripts/demo", "scripts/test"]
    if BUILD == ROOT / "build":
        told = shell(f"scripts/demo {tmp_path}/demo", ROOT)
        assert "under the margin rule" in told
        for name in ("duel.h5", "report.html", "replay.html"):
            assert str(tmp_path / "demo" / name) in told and (tmp_path / "demo" / name).exists()
    (tmp_path / "build").symlink_to(BUILD)
    (tmp_path / "jobs").symlink_to(JOBS)
    for line in "".join(others).splitlines():
        assert shell(line, tmp_path)


@pytest.mark.parametrize("job", EXAMPLE_JOBS, ids=lambda path: str(path.relative_to(JOBS)))
def test_every_example_job_is_clean_and_plays_to_the_end(palestra, job):
    palestra("check", job, "--strict")
    if job.name == "evolve.toml":
        return  # test_evolve.py plays these
    palestra("run", job, "-o", "out.h5")
    assert attribute(palestra.folder / "out.h5", "complete") == 1


def test_every_example_species_is_clean_and_plays(palestra):
    for path in JOBS.rglob("*.*"):
        if path not in EXAMPLE_JOBS:
            palestra("check", path, "--strict")
            assert palestra("probe", path, "--cycles", 20).stdout.count("\n") > 1


@pytest.mark.parametrize("guide", ["guide-bot.md", "guide-league.md"])
def test_a_walkthrough_works_and_comes_back_as_it_says(tmp_path, guide):
    follow_guide(guide, tmp_path)


def test_the_manuals_job_loads(palestra):
    (palestra.folder / "bots").symlink_to(JOBS / "bots")
    (palestra.folder / "job.toml").write_text(blocks(ROOT / "docs/running.md", "toml")[0])
    assert "2 variants, 2 replicates" in palestra("check", "job.toml").stdout


def test_every_declared_setting_is_in_the_manual(palestra):
    declared = palestra("settings").stdout
    assert "`cost.age`" in declared and "`min_rounds`" in declared
    assert (ROOT / "docs/settings.md").read_text() == declared, "see docs/architecture.md"


def test_every_command_has_an_example_and_every_option_is_in_the_man_page(palestra):
    man_page = (ROOT / "packaging/palestra.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+)  ", palestra("--help").stdout, re.MULTILINE)
    assert len(commands) >= 8
    for command in commands:
        told = palestra(command, "--help").stdout
        assert f"Example:\n  palestra {command} " in told and f"\\fB{command}\\fR" in man_page
        assert [option for option in re.findall(r"--[a-z-]+", told) if option not in man_page] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    linked = {}
    for page in PAGES:
        targets = re.findall(r"\]\((?!http)([^)# ]+)[)#]", page.read_text())
        linked[page] = {(page.parent / target).resolve() for target in targets}
        assert [target for target in linked[page] if not target.exists()] == []
    assert set(PAGES[1:]) <= linked[PAGES[0]]
