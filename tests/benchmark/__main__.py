"""The benchmark: `tox run -e benchmark -- --help`. docs/performance.md gives the method."""

import os
import platform
import sys
import tempfile
from pathlib import Path

import click
import peers
from bulk_bars import measure_bulk, measure_huge, measure_jobs, measure_peers, measure_start
from commit_bars import measure_commit
from growth_bars import measure_growth
from hook_bars import measure_hook
from logs import generate, logs_in
from measure import CLAIMLINT, Bench, Job

PARTS = {
    "hook": measure_hook,
    "start": measure_start,
    "bulk": measure_bulk,
    "peers": measure_peers,
    "jobs": measure_jobs,
    "huge": measure_huge,
    "growth": measure_growth,
    "commit": measure_commit,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--logs",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A folder of uncompressed .jsonl logs. Without it, logs are generated.",
)
@click.option("--rounds", type=click.IntRange(1), help="How often to run each command.")
def main(parts, logs, rounds):
    """Measure the named parts, or all, against their bars. The exit status is 1 if one is missed."""
    with tempfile.TemporaryDirectory(prefix="claimlint-benchmark-") as scratch:
        bench = Bench(Path(scratch).resolve(), rounds)
        folder = logs or generate(bench.folder / "generated")
        sizes = [path.stat().st_size for path in logs_in(folder)]
        print(f"{len(sizes)} {'given' if logs else 'generated'} logs, {sum(sizes) / 1e6:.0f} MB.")
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores.")
        print(f"Peers on PATH: {', '.join(peers.installed()) or 'none'}.")
        bench.run(Job([CLAIMLINT, "demo"]))  # builds the rule bundle
        for part in parts or PARTS:
            print(f"{part}:", flush=True)
            PARTS[part](bench, folder)
    sys.exit(bool(bench.missed))


main()
