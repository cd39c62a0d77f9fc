"""Finds the compiled program, which plays rounds."""

import os
import shutil


def find_program() -> str | None:
    """The one that PALESTRA_PROGRAM names, as `palestra report` does, or else that on the PATH."""
    return shutil.which(os.environ.get("PALESTRA_PROGRAM") or "palestra")
