"""Where an alert may go. Nothing here sends anything."""

import sys

import pytest

from alehouse import InputError
from alehouse.players.alerts.subscription import push_service
from alehouse.web.app import create_app
from alehouse.web.server.settings import Settings


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dX_a:APA91b-c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=",
        "https://web.push.apple.com/QGk",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d",
        "https://web.push.apple.com:443/QGk",
    ],
)
def test_the_browsers_push_services_are_known(endpoint):
    assert push_service(endpoint) == "https://" + endpoint.split("/")[2].removesuffix(":443")


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.pub.test/a",
        "https://fcm.googleapis.com@pub.test/a",
        "https://pub.test\\@fcm.googleapis.com/a",
        "https://pub.test#.push.apple.com/a",
        "https://pub.test?.push.apple.com/a",
        "https://pub.test/https://fcm.googleapis.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 3000,
        "https://127.0.0.1/a",
        "http://127.0.0.1:10/a",
    ],
    ids=lambda endpoint: endpoint[:50],
)
def test_nothing_else_is(endpoint):
    assert push_service(endpoint) is push_service(endpoint, "http://127.0.0.1:1") is None


@pytest.mark.parametrize(
    ("contact", "url", "cause"),
    [
        ("host@pub.test", None, "only over HTTPS"),
        ("host@pub.test", "http://pub.test", "only over HTTPS"),
        ("yes", "https://pub.test", "must look like you@example.org"),
    ],
)
def test_alerts_need_a_contact_and_https(contact, url, cause):
    with pytest.raises(InputError, match=cause):
        Settings(alerts=contact, public_url=url)


def test_alerts_need_their_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pywebpush", None)
    monkeypatch.delitem(sys.modules, "alehouse.players.alerts.push", raising=False)
    create_app(Settings(tmp_path))
    with pytest.raises(InputError, match=r"^pywebpush is missing.*`alerts`"):
        create_app(Settings(tmp_path, alerts="https://pub.test", public_url="https://pub.test"))
