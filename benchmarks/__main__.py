"""Run spacy-morphs beside its peers: python -m benchmarks DATA [CASE ...]"""

import argparse
import importlib
import os
from pathlib import Path

from .harness import CASES

# Idle BLAS threads spin, which would count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for module in sorted(Path(__file__).parent.glob("case_*.py")):
    importlib.import_module(f"{__package__}.{module.stem}")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
parser.add_argument("cases", nargs="*", help=f"any of: {', '.join(CASES)} (default: all)")
arguments = parser.parse_args()
if not arguments.data.is_dir():
    parser.error(f"there is no folder {arguments.data}")
if unknown := set(arguments.cases) - set(CASES):
    parser.error(f"no such case: {', '.join(sorted(unknown))}")
for name in arguments.cases or CASES:
    CASES[name](arguments.data)
