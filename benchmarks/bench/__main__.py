import argparse
import json
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from benchmarks.postgres import Postgres


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description="Time the real server on a large site.")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL, and not on SQLite")
    parser.add_argument("--scale", type=float, default=1, help="the site's size: 0.1 is a tenth")
    parser.add_argument("--samples", type=int, default=100, help="of each request")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build the SQLite site here, or reuse it")
    parser.add_argument("--requests-only", action="store_true", help="leave out the browser, the load and the commands")
    parser.add_argument("--json", action="store_true", help="end with the ratios as one JSON object")
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cubilete-bench-")))
        # Never the checkout's own site.
        os.environ.update(
            CUBILETE_DATA=str(options.keep or scratch),
            DATABASE_URL=stack.enter_context(Postgres()).url if options.postgres else "",
            EMAIL_URL="",
            CUBILETE_URL="http://127.0.0.1",
            CUBILETE_POSTS_PER_MINUTE="100000",
            CUBILETE_MOST_CAMPAIGNS="1000",
            DJANGO_SETTINGS_MODULE="benchmarks.bench.settings",
        )
        django.setup()
        from benchmarks.bench.measure import run

        ratios = run(scratch, scale=options.scale, samples=options.samples, requests_only=options.requests_only)
    if options.json:
        print(json.dumps(ratios))


main()
