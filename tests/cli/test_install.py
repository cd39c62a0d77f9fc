"""The program works away from the checkout."""

import glob
import subprocess

import pytest
from harness import BUILD, ROOT, Program


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install_to_prefix(folder):
    output("cmake", "--install", BUILD, "--prefix", folder / "my prefix")
    return folder / "my prefix"


def unpack_deb(folder):
    output("cpack", "-B", folder / "made", cwd=BUILD)
    (deb,) = (folder / "made").glob("palestra_*.deb")
    depends = output("dpkg-deb", "--field", deb, "Depends")
    for needed in ("openmpi-bin", "libopenmpi", "libhdf5", "libboost-program-options", "libhwy"):
        assert needed in depends
    output("dpkg-deb", "--extract", deb, folder / "root")
    return folder / "root" / "usr"


@pytest.mark.parametrize("install", [install_to_prefix, unpack_deb])
def test_an_installed_program_plays_an_installed_example(tmp_path, install):
    prefix = install(tmp_path)
    palestra = Program(prefix / "bin/palestra", tmp_path)
    assert palestra("--version").stdout.startswith("palestra 0.")
    job = prefix / "share/palestra/jobs/parchis/table.toml"
    assert "Place" in palestra("run", job, "-o", "out.h5", ranks=2).stdout
    bots = prefix / "share/palestra/jobs/bots"
    duel = [bots / "hunter.txt", bots / "leech.txt", "--set", "contest.round_cycle_cap=30"]
    palestra("fight", *duel, "-o", "duel.h5")
    assert " lost " in palestra("explain", "duel.h5").stdout
    search = ["--rounds", 200, "--best", "best.txt", "-o", "search.h5"]
    assert "the best" in palestra("evolve", duel[0], "--against", *duel[1:], *search).stdout
    palestra("report", "duel.h5", "-o", "report.html", env={"PYTHONPATH": ""})
    assert "leech" in (tmp_path / "report.html").read_text()
    for path in (
        "palestra/slurm/tournament.sbatch",
        "man/man1/palestra.1",
        "doc/palestra/README.md",
    ):
        assert (prefix / "share" / path).is_file()

    script = """
        source "$1/share/bash-completion/completions/palestra"
        COMP_WORDS=(palestra re) COMP_CWORD=1 && _palestra "$1/bin/palestra" re palestra
        echo "${COMPREPLY[@]}"
        COMP_WORDS=(palestra run --t) COMP_CWORD=2 && _palestra "$1/bin/palestra" --t run
        echo "${COMPREPLY[@]}"
    """
    assert output("bash", "-c", script, "-", prefix) == "replay report\n--threads --time-limit\n"


def test_cmake_does_without_boosts_own_files_and_without_xbyak(tmp_path):
    hidden = ";".join(glob.glob("/usr/lib/*/cmake/Boost-*") + glob.glob("/lib/*/cmake/Boost-*"))
    options = ["-DCMAKE_DISABLE_FIND_PACKAGE_xbyak=ON", f"-DCMAKE_IGNORE_PATH={hidden}"]
    told = output("cmake", "-S", ROOT, "-B", tmp_path / "build", *options, stderr=subprocess.STDOUT)
    assert "DNA will be interpreted" in told
    assert "Boost_DIR:PATH=Boost_DIR-NOTFOUND" in (tmp_path / "build/CMakeCache.txt").read_text()
