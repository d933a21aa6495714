"""Checks an export with no server and no database: the chain, the seeds, the dice and the rules."""

from rolls.verifier.chain import Report, verify
from rolls.verifier.reading import Broken, NotAnExport, hashes_in, lines_of

__all__ = ["Broken", "NotAnExport", "Report", "hashes_in", "lines_of", "verify"]
