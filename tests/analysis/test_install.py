"""Installs the package with no index into a temporary folder, and reports with it."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from harness import BUILD, JOBS, ROOT, attribute

import palestra

PIP = [sys.executable, "-m", "pip", "--isolated", "--no-cache-dir", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, folder, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=folder, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def as_wheel(project):
    run(*PIP, "wheel", *OFFLINE, "./analysis", folder=project)
    (wheel,) = project.glob("palestra-*-py3-none-any.whl")
    data = {"palestra/py.typed", "palestra/palette.json", "palestra/report/shared.css"}
    assert data <= set(zipfile.ZipFile(wheel).namelist())
    return wheel


def as_git_url(project):
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Add the package"]):
        run(*git, *step, folder=project)
    return f"git+{project.as_uri()}#subdirectory=analysis"


@pytest.mark.parametrize("publish", [as_wheel, as_git_url])
def test_the_installed_command_writes_a_report_and_runs_a_job(played, tmp_path, publish):
    leftovers = shutil.ignore_patterns("build", "*.egg-info", ".mypy_cache", "__pycache__")
    shutil.copytree(ROOT / "analysis", tmp_path / "project/analysis", ignore=leftovers)
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--target", site, publish(tmp_path / "project"), folder=tmp_path)
    command = [site / "bin/palestra-report", played("unstarted"), "-o", "report.html"]
    run(*command, folder=tmp_path, PYTHONPATH=str(site))
    page = (tmp_path / "report.html").read_text()
    assert "<h1>Unfinished" in page
    assert (ROOT / "analysis/palestra/report/report.js").read_text() in page
    job = str(JOBS / "parchis/table.toml")
    code = f"import palestra; assert palestra.run({job!r}, 'out.h5').complete"
    path = f"{BUILD}:{os.environ['PATH']}"
    run(sys.executable, "-c", code, folder=tmp_path, PYTHONPATH=str(site), PATH=path)


def test_the_report_runs_from_a_checkout(played, tmp_path):
    command = [sys.executable, "-m", "palestra.report", played("unstarted"), "-o", "report.html"]
    run(*command, folder=tmp_path, PYTHONPATH=str(ROOT / "analysis"))
    assert "<h1>Unfinished" in (tmp_path / "report.html").read_text()


def test_one_import_brings_the_report_too(tmp_path):
    code = "import palestra; palestra.report.write_report"
    run(sys.executable, "-c", code, folder=tmp_path, PYTHONPATH=str(ROOT / "analysis"))


def test_the_package_has_the_programs_version(played):
    assert palestra.__version__ == attribute(played("duel"), "palestra_version")
