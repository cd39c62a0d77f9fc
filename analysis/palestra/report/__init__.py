"""One self-contained HTML page about a tournament."""

from .command import write_report

__all__ = ["write_report"]
