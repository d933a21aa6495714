import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from django.core.management import call_command
from django.templatetags.static import static
from django.test import Client

from accounts.models import User
from benchmarks.bench import site
from benchmarks.bench.phone import on_a_phone
from benchmarks.bench.requests import Request, requests
from benchmarks.nuisances import heavy_exports, stalled_clients
from benchmarks.server import MANAGE, Server, Visitor
from games.models import Campaign, Entry

TARGETS = {"scene": 9, "scene_first": 9, "roll": 9, "poll": 1.8, "news": 8, "history": 8, "odds": 5}
RETURN_VISIT, UNDER_LOAD = 1.5, 3
WARM_UP = 10


def run(scratch: Path, *, scale: float, samples: int, requests_only: bool) -> dict[str, float]:
    call_command("migrate", verbosity=0)
    if not User.objects.exists():
        site.build(scale)
    made = requests()
    with Server({}) as server:
        visitors = {user.username: _signed_in(server, user) for user in User.objects.all()}
        ratios = _time_requests(visitors, made, samples)
        if requests_only:
            return ratios
        ratios["return_visit"] = _time_on_a_phone(server, visitors["ana"])
        ratios["under_load"] = _time_under_load(server, visitors, made["scene"], samples)
        print(f"The worker's peak memory: {max(map(_peak_megabytes, server.web_pids())):.0f} MB")
    _time_commands(scratch)
    return ratios


def _time_requests(
    visitors: Mapping[str, Visitor], made: Mapping[str, Callable[[], Request]], samples: int
) -> dict[str, float]:
    ratios = {}
    print(f"{'request':12} {'ms':>7} {'floor ms':>9} {'× floor':>8} {'target':>7} {'KB':>6}")
    for name in (name for name in made if name != "floor"):
        # The floor is taken between the samples, so that both meet the same noise.
        pairs = [(_time(visitors, made[name]), _time(visitors, made["floor"])) for _ in range(WARM_UP + samples)]
        took, floor = (median(pair[side][0] for pair in pairs[WARM_UP:]) for side in (0, 1))
        ratios[name] = round(took / floor, 2)
        size, target = pairs[-1][0][1] / 1000, TARGETS.get(name, "")
        print(f"{name:12} {took:7.1f} {floor:9.1f} {ratios[name]:8.1f} {target:>7} {size:6.1f}")
    ratios["scene"] = max(ratios["scene"], ratios.pop("scene_first"))
    return ratios


def _time_on_a_phone(server: Server, visitor: Visitor) -> float:
    """In a campaign of its own, since it rolls."""
    scene = Campaign.objects.get(slug="p1").scenes.get(off_topic=False).get_absolute_url()
    felt = on_a_phone(server.port, visitor.cookies["sessionid"], scene)
    ratio = felt.return_visit / felt.floor
    print(f"return_visit: {felt.return_visit:.0f} ms, floor {felt.floor:.0f} ms, {ratio:.2f} ×, target {RETURN_VISIT}")
    print(f"The first visit: {felt.first_visit:.0f} ms, and usable after {felt.first_usable:.0f}")
    print(f"From the tap to the card's buttons: {felt.tap_to_card:.0f} ms")
    return round(ratio, 2)


def _time_under_load(
    server: Server, visitors: Mapping[str, Visitor], scene: Callable[[], Request], samples: int
) -> float:
    """A scene among stalled clients and heavy exports, over its quiet time."""
    # The server has closed this connection if it was idle for long.
    visitors["ana"].close()
    quiet = median(_time(visitors, scene)[0] for _ in range(samples))
    session, big = visitors["bruno"].cookies["sessionid"], f"/c/{site.BIG}/"
    font = static("fonts/Literata[opsz,wght].ttf")
    loaded = []
    with (
        stalled_clients(server.port, session, upload=f"{big}images/", download=font),
        heavy_exports(server.port, session, big) as exports,
    ):
        while not any(export.done() for export in exports):
            loaded.append(_time(visitors, scene)[0])
            sleep(0.05)
    if any(export.result().status != 200 for export in exports):
        sys.exit("An export was refused")
    ratio, slow = median(loaded) / quiet, quantiles(loaded, n=20)[-1] / quiet
    print(
        f"under_load: {ratio:.2f} × its quiet {quiet:.0f} ms, target {UNDER_LOAD}. One in twenty is over {slow:.2f} ×"
    )
    return round(ratio, 2)


def _signed_in(server: Server, user: User) -> Visitor:
    client = Client()
    client.force_login(user)
    return Visitor(server.port, client.cookies["sessionid"].value)


def _time(visitors: Mapping[str, Visitor], make: Callable[[], Request]) -> tuple[float, int]:
    """Milliseconds, and the compressed size."""
    request = make()
    visitor = visitors[request.user]
    headers = {"Accept-Encoding": "gzip", **request.headers}
    # The server closes the connection after a 204, and the next request must not pay for that.
    if not visitor.connection.sock:
        visitor.connection.connect()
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
