"""Checks an export with no server and no database: the chain, the seeds, the dice and the rules."""

from rolls.verifier.chain import Report, verify
from rolls.verifier.reading import Broken, NotAnExport, Receipt, lines_of, receipts_in

__all__ = ["Broken", "NotAnExport", "Receipt", "Report", "lines_of", "receipts_in", "verify"]
