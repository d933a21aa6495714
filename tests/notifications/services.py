"""A stand-in on loopback for the push services and Discord, and a phone that decrypts what they are sent."""

import json
import os
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import time_machine
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from requests.adapters import HTTPAdapter

from notifications import channels
from tests.forms import forms_on, submit
from tests.party import client_of

HANG = "hang"
WEBHOOK = "https://discord.com/api/webhooks/123/secret-token"


@dataclass
class Call:
    address: str
    headers: dict
    body: bytes


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in = self.server.stand_in
        call = Call(f"https:/{self.path}", dict(self.headers), self.rfile.read(int(self.headers["Content-Length"])))
        stand_in.calls.append(call)
        reply = stand_in.replies.popleft() if stand_in.replies else (201, {})
        if reply == HANG:
            stand_in.closing.wait()
            return
        status, headers = reply
        if status < 300:
            stand_in.taken.append(call)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class StandIn:
    def __init__(self, clock):
        self.clock, self.closing = clock, threading.Event()
        self.calls, self.taken, self.replies = [], [], deque()

    def will_answer(self, status, **headers):
        self.replies.append(HANG if status == HANG else (status, {k.replace("_", "-"): v for k, v in headers.items()}))

    def work(self, seconds=31):
        """The worker looks now, and again when this long has passed."""
        for wait in (0, seconds):
            self.clock.shift(timedelta(seconds=wait))
            for run_pass in channels.passes():
                run_pass()

    def collect(self, address):
        self.work()
        found = [call for call in self.taken if call.address.startswith(address)]
        self.taken = [call for call in self.taken if call not in found]
        return found

    def discord(self):
        return [json.loads(call.body)["content"] for call in self.collect(WEBHOOK)]


@contextmanager
def standing_in(monkeypatch):
    """Whatever `requests` is asked for goes to loopback, with its host as the first part of the path."""
    send = HTTPAdapter.send

    def to_loopback(adapter, request, **options):
        assert urlsplit(request.url).scheme == "https"
        request.url = f"http://127.0.0.1:{server.server_port}/{request.url.removeprefix('https://')}"
        return send(adapter, request, **options | {"proxies": {}})

    monkeypatch.setattr(HTTPAdapter, "send", to_loopback)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, time_machine.travel(timezone.now()) as clock:
        server.stand_in = stand_in = StandIn(clock)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield stand_in
        finally:
            stand_in.closing.set()
            server.shutdown()


class Phone:
    def __init__(self, services, host="fcm.googleapis.com"):
        self.services, self.key, self.secret = services, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = f"https://{host}/send/{os.urandom(8).hex()}"
        self.keys = {"p256dh": urlsafe_base64_encode(self.public), "auth": urlsafe_base64_encode(self.secret)}

    def subscribe(self, member):
        self.client = client_of(member.user)
        self.response = self.send_subscription()
        return self

    def send_subscription(self, **changes):
        fields = {"endpoint": self.endpoint, **self.keys, **changes}
        headers = {"User-Agent": "Mozilla/5.0 (Linux; Android 15) AppleWebKit Chrome/140", "HX-Request": "true"}
        return self.client.post("/notices/devices/", fields, headers=headers)

    def decrypt(self, body):
        """By RFC 8291 and RFC 8188, and not through the library that encrypted it."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        material = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def notices(self):
        return [self.decrypt(call.body) for call in self.services.collect(self.endpoint)]

    def reads(self):
        return [notice["body"] for notice in self.notices()]


def choose(member, **changes):
    form = next(each for each in forms_on(member, "/notices/") if "base" in each.fields)
    return form.send(**changes)


def follow(member, level):
    assert choose(member, **{f"level_{member.seat.id.hex}": level}).status_code == 302


def connect(party, *scenes, by=None):
    response = submit(by or party.gm, f"{party.url}discord/", address=WEBHOOK, scenes=list(scenes or [party.scene]))
    assert response.status_code == 302, response.context["form"].errors
