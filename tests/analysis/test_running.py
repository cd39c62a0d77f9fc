"""palestra.run and palestra.estimate, and the tables and report of a search."""

import os
import signal
import subprocess
import sys

import h5py
import pytest
from harness import BUILD, JOBS, MPI_ENVIRONMENT, ROOT, Program, finish, journalled_keys, wait_until

import palestra
from palestra.report.command import main
from palestra.report.page import page

JOB = {
    "world": {"type": "scripted"},
    "contest": {"rule": "fixed", "min_rounds": 6},
    "species": [{"file": "s1.script", "name": 'a "b" 😀'}, {"file": "s5.script"}],
}


@pytest.fixture
def here(scripted, monkeypatch):
    monkeypatch.chdir(scripted.folder)
    settings = {"PALESTRA_PROGRAM": str(scripted.path), "OMPI_MCA_rmaps_base_oversubscribe": "1"}
    for name, value in {**MPI_ENVIRONMENT, **settings}.items():
        monkeypatch.setenv(name, value)
    return scripted.folder


def test_a_dict_is_played_with_settings_and_progress(here, capsys):
    before = set(here.iterdir())
    settings = {"sweep.world.cycles": [10, 20], "tournament.format": "round-robin"}
    results = palestra.run(JOB, "out.h5", set=settings, ranks=2, progress=True)
    assert results.complete and results.matches["rounds"].tolist() == [6, 6]
    assert set(results.species["name"]) == {'a "b" 😀', "s5"}
    assert "%" in capsys.readouterr().err and set(here.iterdir()) - before == {here / "out.h5"}
    longer = settings | {"contest.min_rounds": 10}
    assert palestra.estimate(JOB, "out.h5", set=longer).rounds == (8, 8, 8)


@pytest.mark.parametrize("ranks", [None, 2])
def test_bad_input_raises_the_programs_message(here, ranks):
    (here / "job.toml").write_text("[contest]\nmin_round = 3\n[[species]]\nfile = 's1.script'\n")
    with pytest.raises(palestra.JobError, match="job.toml:2: unknown key .* did you mean"):
        palestra.run("job.toml", "out.h5", ranks=ranks)
    with pytest.raises(palestra.JobError, match="--bogus"):
        palestra.run(JOB, "out.h5", bogus=1)


@pytest.mark.parametrize("ranks", [None, 2])
def test_an_interrupt_is_a_clean_stop(here, ranks):
    slow = {"world.cycle_seconds": 0.002, "contest.min_rounds": 1000}
    script = f"import palestra; palestra.run({JOB!r}, 'out.h5', {slow!r}, {ranks})"
    process = subprocess.Popen(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONPATH": str(ROOT / "analysis")},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: journalled_keys(here / "out.h5.journal"))
    os.killpg(process.pid, signal.SIGINT)
    assert "KeyboardInterrupt" in finish(process, None).stderr
    results = palestra.open("out.h5")
    with h5py.File("out.h5") as file:  # a round that finished before an earlier one is spare
        assert not results.complete and (len(results.rounds) > 0 or "timing/spare" in file)
    assert not (here / "out.h5.journal").exists()


def test_a_search_has_tables_and_a_report(tmp_path, browser):
    program = Program(BUILD / "palestra", tmp_path)
    best = ["--set", "tournament.best=best.toml"]
    program("run", JOBS / "grid/evolve.toml", *best, "-o", "out.h5")
    results = palestra.open(tmp_path / "out.h5")
    search = palestra.evolution(results)
    assert search.changes["species"].iloc[-1] == search.best != search.start
    assert search.generations["spent"].is_monotonic_increasing
    assert search.proof["best_wins"].sum() > search.proof["start_wins"].sum()
    source = results.species.set_index("name")["source"][search.best]
    assert source in (tmp_path / "best.toml").read_text()

    assert main([str(tmp_path / "out.h5"), "-o", str(tmp_path / "report.html")]) == 0
    quoting = search.changes.query("operator in ('invent', 'polish')")["detail"].tolist()
    assert quoting and not any(each in (tmp_path / "report.html").read_text() for each in quoting)
    assert all(each in page(results, sources=True) for each in quoting)
    assert main([str(tmp_path / "out.h5"), "--site", str(tmp_path / "site")]) == 2
    browser.use_screen("phone")
    browser.visit(tmp_path / "report.html")
    assert browser.texts("h1")[0].startswith("Against the field, the best is better than")
    assert "Rounds spent" in browser.texts(".x-title") and browser.cut_texts() == []
    browser.assert_quiet()
