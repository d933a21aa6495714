import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter

from django.core.management import call_command
from django.test import Client

from accounts.models import User
from benchmarks.bench import site
from benchmarks.bench.requests import Request, requests
from benchmarks.server import MANAGE, Server, Visitor
from games.models import Entry

TARGETS = {"scene": 9, "scene_first": 9, "roll": 9, "poll": 1.8, "news": 8, "history": 8, "odds": 5}
WARM_UP = 10


def run(scratch: Path, *, scale: float, samples: int) -> dict[str, float]:
    call_command("migrate", verbosity=0)
    if not User.objects.exists():
        site.build(scale)
    made, ratios = requests(), {}
    with Server({}) as server:
        visitors = {user.username: _signed_in(server, user) for user in User.objects.all()}
        print(f"{'request':12} {'ms':>7} {'floor ms':>9} {'× floor':>8} {'target':>7} {'KB':>6}")
        for name in (name for name in made if name != "floor"):
            # The floor is taken between the samples, so that both meet the same noise.
            pairs = [(_time(visitors, made[name]), _time(visitors, made["floor"])) for _ in range(WARM_UP + samples)]
            took, floor = (median(pair[side][0] for pair in pairs[WARM_UP:]) for side in (0, 1))
            ratios[name] = round(took / floor, 2)
            size, target = pairs[-1][0][1] / 1000, TARGETS.get(name, "")
            print(f"{name:12} {took:7.1f} {floor:9.1f} {ratios[name]:8.1f} {target:>7} {size:6.1f}")
        print(f"The worker's peak memory: {max(map(_peak_megabytes, server.pids())):.0f} MB")
    _time_commands(scratch)
    ratios["scene"] = max(ratios["scene"], ratios.pop("scene_first"))
    return ratios


def _signed_in(server: Server, user: User) -> Visitor:
    client = Client()
    client.force_login(user)
    return Visitor(server.port, client.cookies["sessionid"].value)


def _time(visitors: Mapping[str, Visitor], make: Callable[[], Request]) -> tuple[float, int]:
    """Milliseconds, and the compressed size."""
    request = make()
    visitor = visitors[request.user]
    headers = {"Accept-Encoding": "gzip", **request.headers}
    start = perf_counter()
    response = (
        visitor.post(request.path, request.fields, headers) if request.fields else visitor.get(request.path, headers)
    )
    took = perf_counter() - start
    if response.status != request.status:
        sys.exit(f"{request.path} answered {response.status}")
    return took * 1000, len(response.body)


def _peak_megabytes(pid: int) -> float:
    try:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    except OSError:
        return 0
    return int(peak[1]) / 1024 if peak else 0


def _time_commands(scratch: Path) -> None:
    entries, ledger = Entry.objects.filter(campaign__slug=site.BIG).count(), scratch / "export_ledger.out"
    for command in (["export_ledger", site.BIG], ["verify", ledger], ["export_archive", site.BIG, scratch / "big.zip"]):
        with (scratch / f"{command[0]}.out").open("wb") as output:
            start, peak = perf_counter(), 0.0
            process = subprocess.Popen([*MANAGE, *map(str, command)], stdout=output)
            while process.returncode is None:
                peak = max(peak, _peak_megabytes(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
        if process.returncode:
            sys.exit(f"{command[0]} failed")
        print(f"{command[0]}: {entries:,} entries, {entries / (perf_counter() - start):,.0f} a second, {peak:.0f} MB")
