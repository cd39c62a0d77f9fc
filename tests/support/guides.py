"""Follows the manual's pages as a reader would."""

import os
import re
import shutil
import subprocess
import sys

from harness import BUILD, JOBS, MPI_ENVIRONMENT, ROOT


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def shell(line, folder):
    environment = {**os.environ, **MPI_ENVIRONMENT, "OMPI_MCA_rmaps_base_oversubscribe": "1"}
    environment |= {"PATH": f"{BUILD}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT / "analysis")}
    done = subprocess.run(
        line, shell=True, cwd=folder, env=environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, line + done.stdout + done.stderr
    return done.stdout


def follow_guide(name, folder):
    """Every `text` block must be part of what the commands before it printed."""
    shutil.copytree(JOBS / "bots", folder / "bots")
    shutil.copy(ROOT / "slurm/tournament.sbatch", folder)
    told = ""
    for kind, text in re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / name).read_text(), re.S):
        if kind == "sh":
            told = shell("set -e\n" + text, folder)
        elif kind == "toml":
            (folder / "study.toml").write_text(text)
        elif kind == "python":
            (folder / "read.py").write_text(text)
            assert shell(f"{sys.executable} read.py", folder)
        elif kind == "text":
            assert text.strip("\n") in told, told
