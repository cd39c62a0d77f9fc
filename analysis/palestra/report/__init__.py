"""Pages about tournaments, which work offline: one report, or a whole site."""

from .command import write_report
from .site import write_site

__all__ = ["write_report", "write_site"]
