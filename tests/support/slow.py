"""What tests of slow games share: a clock to put forward, and a push service on loopback."""

import base64
import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from requests.adapters import HTTPAdapter

from alehouse.players.alerts import service

HOUR = 3600


@pytest.fixture
def later(monkeypatch):
    """Puts this process's clock forward by so many hours."""

    def forward(hours):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + hours * HOUR)

    return forward


def _text(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


class Push(NamedTuple):
    device: str
    headers: dict
    size: int
    said: dict


class PushService(ThreadingHTTPServer):
    """It answers with each of `statuses` in turn and then with 201, while `open` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.got, self.statuses, self.keys, self.open = [], [], {}, threading.Event()
        self.open.set()

    def subscription(self, device):
        """As a browser's `PushSubscription`."""
        key, auth = self.keys[device] = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(auth)}
        return {"endpoint": f"{self.origin}/{device}", "keys": keys}

    @property
    def devices(self):
        return [push.device for push in self.got]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        pushes, device = self.server, self.path[1:]
        body = self.rfile.read(int(self.headers["content-length"]))
        key, auth = pushes.keys[device]
        said = json.loads(http_ece.decrypt(body, private_key=key, auth_secret=auth))
        status = pushes.statuses.pop(0) if pushes.statuses else 201
        pushes.got.append(Push(device, dict(self.headers), len(body), said))
        pushes.open.wait(60)
        self.send_response(status)
        self.send_header("location", f"{pushes.origin}{self.path}")
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def pushes(monkeypatch):
    """The stand-in. Whatever is aimed anywhere else is not sent, and fails the test."""
    stand_in, send, strays = PushService(), HTTPAdapter.send, []

    def only_here(adapter, request, **options):
        if not request.url.startswith(f"{stand_in.origin}/"):
            strays.append(request.url)
            raise AssertionError(request.url)
        return send(adapter, request, **options)

    monkeypatch.setattr(HTTPAdapter, "send", only_here)
    monkeypatch.setattr(service, "GLANCE", 0.02)
    with stand_in:
        threading.Thread(target=stand_in.serve_forever, args=(0.02,), daemon=True).start()
        yield stand_in
        stand_in.open.set()
        stand_in.shutdown()
    assert not strays
