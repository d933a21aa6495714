"""`./dev faults`. Each round is a process of its own, since Django is set up for one database."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DATABASES = ("sqlite", "postgresql")

# A disk of its own that can be filled, with no need for root. The second `unshare` is for PostgreSQL, which refuses
# to run as the root that the first one makes.
ON_A_SMALL_DISK = [
    *("unshare", "--map-root-user", "--mount", "sh", "-c"),
    'mount -t tmpfs -o size=160m tmpfs "$TMPDIR" && exec unshare --map-user=1 --map-group=1 "$@"',
    "sh",
]


def run(command: list[str], stderr: int | None = None) -> bool:
    with tempfile.TemporaryDirectory(prefix="cubilete-faults-") as folder:
        Path(folder).chmod(0o711)
        try:
            return subprocess.run(command, env=os.environ | {"TMPDIR": folder}, stderr=stderr).returncode == 0
        except FileNotFoundError:
            return False


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev faults")
    parser.add_argument("--database", choices=DATABASES, help="both by default")
    parser.add_argument("--seed", type=int, default=1, help="chooses the moves and the moments of the faults")
    parser.add_argument("--rounds", type=int, default=5, help="how many times each fault strikes")
    parser.add_argument("--short", action="store_true", help="one round of the main drills")
    options = parser.parse_args()
    fill = run([*ON_A_SMALL_DISK, "true"], stderr=subprocess.DEVNULL)
    if not fill:
        print("SKIPPED the full disk and the locked database: `unshare` cannot mount a small disk here.")
    rounds, drills = (1, "short") if options.short else (options.rounds, "all")
    commands = []
    for database in [options.database] if options.database else DATABASES:
        site = [sys.executable, "-m", "benchmarks.faults.site", database, str(options.seed), str(rounds)]
        commands += [[*site, drills], [*ON_A_SMALL_DISK, *site, "small-disk"]] if fill else [[*site, drills]]
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(run, commands)).count(False)


sys.exit(main())
