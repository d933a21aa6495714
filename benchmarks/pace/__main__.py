"""`./dev pace`. docs/performance.md has the method."""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import django
from django.core.management import call_command

from benchmarks.server import forget_settings


class Figure(NamedTuple):
    run: str
    # Which count of the run is divided by its rounds.
    count: str
    target: float | None = None


# Each run's game, and its visitors' habits.
RUNS = {
    "usual": ("swade", {}),
    "shuffled": ("swade", {"shuffled": True}),
    "v5": ("v5", {}),
    "no_orders": ("swade", {"orders": False}),
    "absentee": ("swade", {"absentee": True}),
    "v5_shuffled": ("v5", {"shuffled": True}),
    "v5_no_orders": ("v5", {"orders": False}),
}
ONLY_IF_ASKED = {"v5_shuffled", "v5_no_orders"}
FIGURES = {
    "days_per_round": Figure("usual", "days", 1.05),
    "days_per_round_shuffled": Figure("shuffled", "days", 1.3),
    "gm_taps_per_round": Figure("usual", "gm_taps", 12),
    "posts_per_round": Figure("usual", "posts", 8),
    "v5_days_per_turn": Figure("v5", "days", 1.05),
    "days_per_round_no_orders": Figure("no_orders", "days"),
    "days_per_round_absentee": Figure("absentee", "days"),
    "v5_days_per_turn_shuffled": Figure("v5_shuffled", "days"),
    "v5_days_per_turn_no_orders": Figure("v5_no_orders", "days"),
}


def set_up_a_site(folder: str) -> None:
    forget_settings()
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        CUBILETE_DATA=tempfile.mkdtemp(dir=folder),
        CUBILETE_HOSTS="testserver",
        # The clock stands still during a visit.
        CUBILETE_POSTS_PER_MINUTE="1000",
    )
    django.setup()
    call_command("migrate", verbosity=0)


def play(run: str, seed: int) -> dict[str, int]:
    # Django is set up by now.
    from benchmarks.pace import fights, tables

    system, habits = RUNS[run]
    gather = tables.savage_table if system == "swade" else tables.vampire_table
    return vars(fights.play_fight(gather, fights.Habits(**habits), seed))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev pace")
    parser.add_argument("--fights", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=1, help="of the first fight")
    parser.add_argument("--only", choices=RUNS, action="append", help="play just these kinds")
    parser.add_argument("--json", action="store_true", help="end with the figures on one line")
    options = parser.parse_args()
    seeds, totals = range(options.seed, options.seed + options.fights), {}
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(initializer=set_up_a_site, initargs=(folder,)) as pool,
    ):
        for run in options.only or [each for each in RUNS if each not in ONLY_IF_ASKED]:
            totals[run] = Counter()
            for tally in pool.map(play, [run] * len(seeds), seeds):
                totals[run].update(tally)
            print(f"{run}: {len(seeds)} fights, {totals[run]['rounds']} rounds, {totals[run]['days']} days", flush=True)
    measured, missed = {}, 0
    for name, figure in FIGURES.items():
        if figure.run in totals:
            measured[name] = round(totals[figure.run][figure.count] / totals[figure.run]["rounds"], 2)
            is_missed = figure.target is not None and measured[name] > figure.target
            verdict = f"{'MISSES' if is_missed else 'meets'} {figure.target}" if figure.target else ""
            print(f"{name:28}{measured[name]:6.2f}  {verdict}")
            missed += is_missed
    if options.json:
        print(json.dumps(measured))
    return missed


if __name__ == "__main__":
    sys.exit(main())
