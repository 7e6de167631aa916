"""Compare a result of R, or printed numbers, with ours, and say which side is right."""

lazy import furtado_py.crosscheck.bridge as bridge
lazy from furtado_py.crosscheck.checking import check
lazy from furtado_py.crosscheck.printouts.identifying import Identification, Match, identify
lazy from furtado_py.crosscheck.printouts.result import PrintedCheck
lazy from furtado_py.crosscheck.result import VERDICTS, Check, Finding, Ruling
lazy from furtado_py.crosscheck.scripts.checking import check_script
lazy from furtado_py.crosscheck.scripts.result import ScriptCheck
lazy from furtado_py.crosscheck.table import FUNCTIONS
lazy from furtado_py.crosscheck.values import assert_matches, compare

__all__ = [
    "FUNCTIONS",
    "VERDICTS",
    "Check",
    "Finding",
    "Identification",
    "Match",
    "PrintedCheck",
    "Ruling",
    "ScriptCheck",
    "assert_matches",
    "bridge",
    "check",
    "check_script",
    "compare",
    "identify",
]
