"""Puts a site into its folder, where it may replace an earlier site and nothing else."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..file import ResultsError
from ..results import FilePath

# Lists the files that are ours, so that whatever the organiser has added, such as a .git or a
# CNAME, is left alone.
MANIFEST = "palestra-site.txt"


def _earlier_files(folder: Path, shown: FilePath) -> set[str]:
    if (folder / MANIFEST).is_file():
        return {MANIFEST, *(folder / MANIFEST).read_text(errors="replace").split()}
    if folder.is_dir() and all(each.name.startswith(".") for each in folder.iterdir()):
        return set()
    raise ResultsError(shown, "this exists and is not a site", "name a new or empty folder")


def _files(folder: Path) -> set[str]:
    """A site is two levels deep, and has nothing hidden."""
    paths = [*folder.glob("[!.]*"), *folder.glob("[!.]*/*")]
    return {path.relative_to(folder).as_posix() for path in paths if not path.is_dir()}


def _move_in(draft: Path, folder: Path, earlier: set[str], shown: FilePath) -> None:
    present, new = _files(folder), _files(draft)
    for name in sorted((present - earlier) & new):
        remedy = "move it, or name another folder"
        raise ResultsError(Path(shown, name), "this is not from the earlier site", remedy)
    stale = (present & earlier) - new - {MANIFEST}
    # Until the end the manifest names both sites' files, in case the move is interrupted.
    (folder / MANIFEST).write_text("\n".join(sorted(new | stale)) + "\n")
    for name in new:
        (folder / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(folder / name)
    for name in stale:
        (folder / name).unlink()
    for parent in {(folder / name).parent for name in stale}:
        if not any(parent.iterdir()):
            parent.rmdir()
    (folder / MANIFEST).write_text("\n".join(sorted(new)) + "\n")


@contextmanager
def site_draft(path: FilePath) -> Iterator[Path]:
    """An empty folder, whose files take the place of the site at `path` if all goes well."""
    folder = Path(os.path.realpath(path))
    is_new = not folder.exists()
    try:
        if is_new:
            folder.mkdir()
        earlier = _earlier_files(folder, path)
        draft = tempfile.TemporaryDirectory(prefix=".palestra-site-", dir=folder)
    except OSError as error:
        problem = f"this cannot be written ({error.strerror})"
        raise ResultsError(path, problem, "choose a place in a folder that is yours") from None
    try:
        with draft:
            yield Path(draft.name)
            _move_in(Path(draft.name), folder, earlier, path)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
