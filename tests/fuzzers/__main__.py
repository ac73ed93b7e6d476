"""Fuzzes one reader with atheris: `python -m tests.fuzzers TARGET [SECONDS]`. What it finds goes to `build/fuzz`."""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["core", "xlrd"], exclude=["tests"]):
    import core.roster.files.xls
    import core.roster.files.xlsx  # noqa: F401
    from tests.fuzzers.targets import TARGETS


def main(name, seconds="180"):
    corpus = Path("build", "fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    os.environ["KYUSHO_HOME"] = tempfile.mkdtemp()
    limits = [f"-max_total_time={seconds}", "-rss_limit_mb=1024", "-timeout=20", f"-artifact_prefix={corpus}-"]
    atheris.Setup([sys.argv[0], str(corpus), *limits], TARGETS[name].read)
    atheris.Fuzz()


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"Name one of: {', '.join(TARGETS)}")
main(*sys.argv[1:])
