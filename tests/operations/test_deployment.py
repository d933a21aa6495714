"""The operator's page, carried out with real processes."""

import os
import shutil
import ssl
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from io import StringIO
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from benchmarks.postgres import Postgres, free_port, programs
from benchmarks.server import MANAGE, Server, Visitor
from games.ledger.draft import new_nonce
from tests.operations.conftest import documented

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def manage(env, *arguments):
    return subprocess.run([*MANAGE, *arguments], env=os.environ | env, capture_output=True, text=True, timeout=300)


def roll(visitor, table, headers=None):
    fields = {"nonce": new_nonce(), "reason": "Suerte", "expression": "2d6", "visibility": "open"}
    with closing(visitor):
        return visitor.post(table.move_url("free"), fields, headers).status


@contextmanager
def nginx(folder, port, upstream):
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*request.split(), *files], cwd=folder, check=True, capture_output=True)
    site = documented("nginx").replace("/etc/letsencrypt/live/rol.example.org", str(folder))
    site = site.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}").replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("listen 80", f"listen 127.0.0.1:{free_port()}")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {paths} {site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_limits_hold_across_workers_and_behind_nginx(table, site_env, tmp_path):
    port = free_port()
    origin = {"Origin": f"https://127.0.0.1:{port}"}
    env = site_env | {"CUBILETE_URL": origin["Origin"], "CUBILETE_POSTS_PER_MINUTE": "5"}
    assert "no issues (0 silenced)" in manage(env, "check", "--deploy", "--database=default").stdout
    session = table.ana.client.session.session_key

    with Server(env, workers=2) as server, nginx(tmp_path, port, server.port) as tls:

        def visitor(address, session=""):
            visitor = Visitor(port, session)
            visitor.connection = HTTPSConnection("127.0.0.1", port, context=tls, source_address=(address, 0))
            return visitor

        def sign_in(address, name, claimed="10.0.0.1"):
            with closing(visitor(address)) as guest:
                headers = origin | {"X-Forwarded-For": claimed}
                page = guest.post("/accounts/login/", {"login": name, "password": "wrong"}, headers)
            return "limited" if "Demasiados intentos" in page.text else page.status

        with ThreadPoolExecutor(4) as pool:
            rolls = pool.map(
                lambda _: roll(visitor("127.0.0.1", session), table, origin | {"HX-Request": "true"}), range(9)
            )
            assert Counter(rolls) == {200: 5, 429: 4}
            # Five guesses at each account, all from one address that claims to be many.
            guesses = pool.map(lambda n: sign_in("127.0.0.2", f"user{n // 5}", f"10.0.1.{n}"), range(12))
            assert Counter(guesses) == {200: 10, "limited": 2}
        assert sign_in("127.0.0.3", "someone else") == 200
        assert sign_in("127.0.0.3", "user0") == "limited"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="starts from SQLite")
@pytest.mark.skipif(not programs(), reason="needs PostgreSQL's server")
def test_a_site_moves_to_postgresql_and_runs_without_owning_its_tables(table, tmp_path):
    session, backup = table.ana.client.session.session_key, str(tmp_path / "move.zip")
    table.ana.do("free", reason="Antes de la mudanza", expression="d6", visibility="open")
    call_command("backup", backup, stdout=StringIO())

    with Postgres() as postgres:
        psql = [programs() / "psql", "--quiet", "--set=ON_ERROR_STOP=1", postgres.url]
        subprocess.run(psql, input=documented("sql"), text=True, check=True)
        owner, site = (
            {
                "DJANGO_SETTINGS_MODULE": "config.settings",
                "CUBILETE_DATA": str(tmp_path / "moved"),
                "DATABASE_URL": f"postgres://cubilete_{role}@127.0.0.1:{postgres.port}/cubilete",
            }
            for role in ("owner", "site")
        )
        assert "the role that owns its tables" in manage(site, "migrate").stderr
        assert "verified: 1 of 1" in manage(owner, "restore", backup).stdout

        with Server(site) as server:
            visitor = Visitor(server.port, session)
            assert roll(visitor, table) == 302
            page = visitor.get(table.scene.get_absolute_url()).text
            visitor.close()
        assert "Antes de la mudanza" in page
        assert "Suerte" in page

        with psycopg.connect(site["DATABASE_URL"], autocommit=True) as database:
            for statement in (
                "UPDATE games_entry SET kind = ''",
                "TRUNCATE games_entry CASCADE",
                "DROP TRIGGER games_entry_guard ON games_entry",
                "ALTER TABLE games_entry DISABLE TRIGGER games_entry_guard",
            ):
                with pytest.raises(psycopg.Error, match=r"append-only|permission denied|must be owner"):
                    database.execute(statement)


def test_the_server_answers_head_with_no_body_and_ends_when_told(table, site_env):
    with Server(site_env) as server, closing(Visitor(server.port)) as visitor:
        assert visitor.send("HEAD", "/health/", None, {}).headers["Content-Length"] == "3"
        # On the same connection, where a stray body would be read as the next answer.
        assert visitor.get("/health/").text == "ok\n"
        children = server.pids()
        server.process.terminate()
        assert server.process.wait() == 0
        assert [pid for pid in children if Path(f"/proc/{pid}").exists()] == []


@contextmanager
def pgbouncer(folder, database):
    """With its defaults, which refuse any option that it does not know."""
    port = free_port()
    target = "host={HOST} port={PORT} dbname={NAME} user={USER}".format(**database)
    config = f"[databases]\nrol = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
    (folder / "pgbouncer.ini").write_text(f"{config}auth_type = any\nunix_socket_dir =\n")
    # It refuses to run as root.
    user = ["--user=postgres"] if os.geteuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, "--quiet", *user, folder / "pgbouncer.ini"]) as process:
        try:
            yield f"postgres://cubilete@127.0.0.1:{port}/rol"
        finally:
            process.kill()


def lock_timeout(env):
    ask = "from django.db import connection; print(connection.cursor().execute('SHOW lock_timeout').fetchone()[0])"
    answer = manage(env, "shell", "--verbosity=0", "--command", ask)
    return answer.stdout.strip() or answer.stderr


@pytest.mark.skipif(connection.vendor != "postgresql", reason="PostgreSQL's own setting")
@pytest.mark.parametrize(
    ("options", "timeout"), [("-c%20search_path%3Dpublic", "20s"), ("-c%20lock_timeout%3D3s", "3s")]
)
def test_a_url_with_options_still_has_a_lock_timeout(site_env, options, timeout):
    assert lock_timeout(site_env | {"DATABASE_URL": f"{site_env['DATABASE_URL']}?options={options}"}) == timeout


@pytest.mark.skipif(connection.vendor != "postgresql" or not PGBOUNCER, reason="needs PostgreSQL and PgBouncer")
def test_a_site_can_be_behind_pgbouncer(site_env, tmp_path):
    with pgbouncer(tmp_path, connection.settings_dict) as url:
        assert lock_timeout(site_env | {"DATABASE_URL": url}) == "20s"
