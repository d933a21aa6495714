import os
import re
import socket
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from ifaddr import IP, Adapter

from config import VERSION, cli, environment
from operations.management.commands import serve
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def start(monkeypatch, settings):
    """Runs `serve` up to the point where it would listen, and gives what it printed."""
    settings.ALLOWED_HOSTS = ["localhost"]
    monkeypatch.setenv("CUBILETE_HOSTS", "")
    monkeypatch.setattr(serve.web, "serve", lambda listener, workers: None)
    monkeypatch.setattr(serve, "listen", lambda address, port: socket.socket())
    addresses = [IP("127.0.0.1", 8, "lo"), IP("192.168.1.20", 24, "wifi")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [Adapter("wifi", "wifi", addresses)])

    def start(*arguments):
        call_command("serve", *arguments, stdout=(output := StringIO()))
        return output.getvalue()

    return start


def test_it_answers_at_the_machines_address_and_not_to_strangers(start, client):
    assert start("--host=0.0.0.0") == "Cubilete is at http://192.168.1.20:8000/ and http://127.0.0.1:8000/\n"
    assert client.get("/health/", headers={"Host": "192.168.1.20:8000"}).status_code == 200
    assert client.get("/health/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert "192.168.1.20" in os.environ["CUBILETE_HOSTS"]


@pytest.mark.parametrize(
    ("host", "changes"),
    [
        ("0.0.0.0", {}),
        ("127.0.0.1", {"SITE_URL": "https://rol.example.org"}),
        ("127.0.0.1", {"EXTRA_HOSTS": ["rol.example.org"]}),
    ],
)
def test_the_demo_is_not_served_in_public_unless_told(start, settings, host, changes):
    UserFactory(is_demo=True)
    assert "Cubilete is at" in start()
    for name, value in changes.items():
        setattr(settings, name, value)
    with pytest.raises(CommandError, match="demo --close"):
        start("--host", host)
    assert "Cubilete is at" in start("--host", host, "--allow-demo")
    call_command("demo", "--close", stdout=StringIO())
    assert "Cubilete is at" in start("--host", host)
    with pytest.raises(CommandError, match="Leave out --demo"):
        start("--host", host, "--demo")


def test_a_taken_port_is_refused_even_if_its_owner_would_share_it():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is taken"):
            call_command("serve", port=port)


@pytest.mark.parametrize("option", ["--host=rol.example.org", "--port=70000", "--workers=0"])
def test_a_bad_option_is_named(start, option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        start(option)


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.origin, "rol.example.org"),
        (environment.origin, "https://example.org/rol"),
        (lambda name: environment.number(name, 1), "many"),
        (environment.origin, "https://[rol.example.org"),
        (lambda name: environment.url(name, "postgres"), "mysql://ana:hunter2@db/rol"),
        *(
            (lambda name: environment.url(name, "postgres"), f"postgres://ana:{password}@db/rol")
            for password in (
                "hunter2/x",
                "hunter2#x",
                "hunter2?x",
                "12/hunter2",
                "12#hunter2",
                "12?a=hunter2",
                "a@b/hunter2",
                "[hunter2",
            )
        ),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, read, value):
    monkeypatch.setenv("A_SETTING", value)
    with pytest.raises(ImproperlyConfigured, match="A_SETTING must") as error:
        read("A_SETTING")
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ana:a%2Fb%23c@db:5432/rol",
        "postgres://ana:a@b:c@db/rol",
        "postgres://db:5432/rol?user=ana@rol",
        "postgres://ana:x@one:5432,[::1]:5433/rol",
        "postgres:///rol?host=/run/postgresql",
        "postgres://ana:x@%2Frun%2Fpostgresql/rol",
        "sqlite://:memory:",
    ],
)
def test_a_database_url_that_can_be_read_is_taken(monkeypatch, url):
    monkeypatch.setenv("A_SETTING", url)
    assert environment.url("A_SETTING", "postgres", "sqlite") == url


def test_every_setting_is_on_the_operators_page(settings):
    read = set(re.findall(r'"(CUBILETE_\w+|\w+_URL)"', (settings.ROOT / "config" / "settings.py").read_text()))
    assert read == set(re.findall(r"^\| `([A-Z_]+)`", (settings.ROOT / "docs" / "operating.md").read_text(), re.M))


def test_the_version_is_cubiletes_own(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["cubilete", "--version"])
    cli.main()
    assert capsys.readouterr().out == f"{VERSION}\n"
