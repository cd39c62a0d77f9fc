"""Reads the `job` attribute, which the program writes with one assignment a line."""

import re


def split_job(job: str) -> tuple[str, str]:
    """The tables of settings, and then the changes and species."""
    head, mark, rest = job.partition("\n[[")
    return head, mark + rest


def job_settings(job: str) -> dict[str, str]:
    """TOML values under keys like `world.width`, less those that only say how often to play."""
    settings = {}
    table = ""
    for line in split_job(job)[0].split("\n"):
        if line.startswith("["):
            table = line.strip("[]")
        elif line and table not in ("", "sweep"):
            key, _, value = line.partition(" = ")
            settings[f"{table}.{key}"] = value
    settings.pop("tournament.replicates", None)
    return settings


def without_sources(job: str) -> str:
    return re.sub(r"^source = .*\n", "", job, flags=re.MULTILINE)
