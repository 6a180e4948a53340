"""Encrypts, signs and sends an alert. Importing this needs the extra `alerts`."""

import logging
import time
from typing import Literal

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, b64urlencode
from pywebpush import WebPusher, WebPushException

from alehouse.core.errors import InputError
from alehouse.language import _
from alehouse.players.alerts.subscription import Subscription, push_service
from alehouse.tables.model.modes import DAY

Outcome = Literal["sent", "later", "refused", "gone"]

PATIENCE = 10.0
"""Seconds that a push service may take."""
KEPT_FOR = 3 * DAY
"""How long it holds an alert for a device that is off: the longest turn."""
SIGNED_FOR = DAY // 2

log = logging.getLogger(__name__)


def new_key() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())


class Pusher:
    def __init__(self, key: str, contact: str, stand_in: str | None = None) -> None:
        self._signer, self._contact = Vapid.from_pem(key.encode()), contact
        self._stand_in = stand_in
        point = self._signer.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)
        """What a browser subscribes with."""

    def check(self, subscription: Subscription) -> None:
        if not push_service(subscription.endpoint, self._stand_in):
            cause = _("alerts go only by the push services of Google, Mozilla, Apple and Microsoft")
            raise InputError(cause)
        try:
            _encrypted(subscription, b"a trial")
        except (ValueError, IndexError, WebPushException):
            raise InputError(_("this browser's keys for alerts can't be read")) from None

    def send(self, subscription: Subscription, message: bytes) -> Outcome:
        """It blocks. An endpoint is a secret, so only its service is ever logged."""
        if not (service := push_service(subscription.endpoint, self._stand_in)):
            return "gone"
        claims = {"aud": service, "sub": self._contact, "exp": int(time.time()) + SIGNED_FOR}
        headers = {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_FOR)}
        try:
            with requests.Session() as session:
                session.trust_env = service != self._stand_in  # for a host's outgoing proxy
                with session.post(
                    subscription.endpoint,
                    _encrypted(subscription, message),
                    headers=headers | self._signer.sign(claims),
                    timeout=PATIENCE,
                    allow_redirects=False,
                    stream=True,
                ) as answer:
                    status = answer.status_code
        except requests.RequestException as error:
            log.warning("An alert didn't reach %s (%s)", service, type(error).__name__)
            return "later"
        if status in range(200, 300):
            return "sent"
        if status in (404, 410):
            return "gone"
        log.warning("%s answered an alert with %d", service, status)
        return "later" if status in (408, 429) or status >= 500 else "refused"


def _encrypted(subscription: Subscription, message: bytes) -> bytes:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    sealer = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    return bytes(sealer.encode(message)["body"])
