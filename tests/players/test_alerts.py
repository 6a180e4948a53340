"""From a turn's beginning to the stand-in push service."""

import asyncio
import base64
import json
from contextlib import asynccontextmanager

import pytest
import sqlalchemy as sa
from py_vapid import Vapid
from support.tables import ANNA, BEN, Rounds, install, play, seat, service

from alehouse import InputError
from alehouse.players.alerts.message import tag_of
from alehouse.players.alerts.service import PAUSES, Alerts, new_pusher
from alehouse.players.alerts.storage import AlertStore, enqueue
from alehouse.players.alerts.subscription import Subscription
from alehouse.players.player import Browser
from alehouse.players.service import Players
from alehouse.tables.model.caller import digest
from alehouse.tables.storage import schema
from alehouse.web.server.settings import Settings

pytestmark = pytest.mark.anyio
TURN = ("ale", "pint", "pay")


@pytest.fixture(autouse=True)
def rounds(monkeypatch):
    install(monkeypatch, Rounds)


def browser(name):
    return Browser(digest(name))


class Pub:
    """One server's services. It sends only inside `async with pub.alerts`."""

    def __init__(self, tables, pushes):
        self.tables, self.pushes, self.players = tables, pushes, Players(tables)
        pusher = new_pusher(tables.store, "mailto:host@pub.test", pushes.origin)
        self.alerts = Alerts(tables, self.players, pusher)

    async def subscribe(self, name, language="en", **changes):
        made = self.pushes.subscription(name)
        fields = {"endpoint": made["endpoint"], **made["keys"], "language": language, **changes}
        await self.alerts.subscribe(browser(name), Subscription(**fields))

    def slow_game(self, **options):
        return seat(self.tables, ANNA, BEN, **{"game": "rounds", "turn_days": 1, **options})

    def queued(self):
        with self.tables.store.transaction() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(schema.alerts))

    async def sent(self):
        await until(lambda: not self.queued())
        return self.pushes.devices


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def open_pub(tmp_path, pushes):
    @asynccontextmanager
    async def opened(database=None):
        async with service(Settings(tmp_path, database).database_url()) as tables:
            yield Pub(tables, pushes)

    return opened


@pytest.fixture
async def pub(open_pub):
    async with open_pub() as opened:
        yield opened


async def test_each_turn_alerts_each_of_the_player_s_devices_once(open_pub, database, pushes):
    async with open_pub(database) as pub, open_pub(database) as other, pub.alerts, other.alerts:
        assert pub.alerts.public_key == other.alerts.public_key
        for device in ("phone", "lost"):
            code = await pub.players.offer_code(browser("ben"))
            await pub.players.use_code(browser(device), code)
        for device, language in {"anna": "en", "ben": "en", "phone": "nl", "lost": "en"}.items():
            await pub.subscribe(device, "fr")
            await pub.subscribe(device, language)
        lost = (await pub.players.profile(browser("ben"))).devices[-1]
        await pub.players.revoke(browser("ben"), lost.id)
        await pub.slow_game(turn_days=0)
        id = await pub.slow_game()
        assert await pub.sent() == ["anna"]
        await play(pub.tables, id, ANNA, *TURN)
        assert sorted(await pub.sent()) == ["anna", "ben", "phone"]
        await other.alerts.unsubscribe(browser("anna"))
        await play(other.tables, id, BEN, *TURN)
    assert (len(pushes.got), pub.queued()) == (3, 0)
    said = {push.device: push.said for push in pushes.got}
    assert said["ben"] == {"title": "Your turn", "body": "Rounds", "tag": tag_of(id)}
    assert said["phone"]["title"] not in ("Your turn", "")
    assert len({push.size for push in pushes.got}) == 1
    assert id not in repr(pushes.got)
    signed = pushes.got[0].headers["Authorization"]
    assert Vapid.verify(signed)
    assert signed.endswith(f"k={pub.alerts.public_key}")
    claims = json.loads(base64.urlsafe_b64decode(signed.split(".")[1] + "=="))
    assert (claims["aud"], claims["sub"]) == (pushes.origin, "mailto:host@pub.test")


async def test_of_two_servers_that_see_an_alert_one_gets_it(open_pub, database):
    async with open_pub(database) as pub:
        await pub.subscribe("anna")
        await pub.slow_game()
        store = AlertStore(pub.tables.store)
        (alert,) = store.due(9)
        assert [store.claim(alert, 60), store.claim(alert, 60), store.due(9)] == [True, False, []]


async def test_an_alert_outlives_a_restart_but_not_its_turn(open_pub, pushes):
    async with open_pub() as pub:
        await pub.subscribe("anna")
        waiting, played, resigned = [await pub.slow_game() for _ in range(3)]
        await pub.tables.offer_seat(waiting, BEN)
        await play(pub.tables, played, ANNA, *TURN)
        await pub.tables.resign(resigned, BEN)
    async with open_pub() as pub, pub.alerts:
        await pub.sent()
    assert [push.said["tag"] for push in pushes.got] == [tag_of(waiting)]


async def test_taking_back_a_move_or_a_seat_begins_no_turn(pub):
    id = await pub.slow_game()
    await pub.subscribe("anna")
    table = await play(pub.tables, id, ANNA, *TURN)
    await pub.tables.take_back(id, ANNA, table.ply)
    await pub.tables.hand_over(id, BEN, 1, paced=True)
    await pub.tables.hand_over(id, ANNA, 0, paced=True)
    await pub.tables.reclaim(id, ANNA)
    assert not pub.queued()


async def test_a_move_that_is_not_saved_alerts_nobody(pub):
    def fail(connection, _writes):
        connection.execute(sa.text("SELECT nothing_at_all FROM nowhere"))

    await pub.subscribe("ben")
    id = await pub.slow_game()
    await play(pub.tables, id, ANNA, *TURN[:2])
    pub.tables.store.with_each_commit = [enqueue, fail]
    with pytest.raises(InputError):
        await play(pub.tables, id, ANNA, TURN[2])
    assert not pub.queued()


async def test_play_goes_on_while_a_push_service_hangs(pub, pushes):
    await pub.subscribe("anna")
    pushes.open.clear()
    async with pub.alerts:
        id = await pub.slow_game()
        await until(lambda: pushes.got)
        async with asyncio.timeout(8):
            await play(pub.tables, id, ANNA, *TURN)
            await play(pub.tables, id, BEN, *TURN)
        pushes.open.set()
        assert await pub.sent() == ["anna", "anna"]


@pytest.mark.parametrize(
    ("statuses", "tries", "stays"),
    [
        ([503, 429], 3, True),
        ([500] * 9, len(PAUSES), True),
        ([403], 1, True),
        ([307], 1, True),
        ([404], 1, False),
        ([410], 1, False),
    ],
)
async def test_what_a_push_service_answers(pub, pushes, monkeypatch, statuses, tries, stays):
    monkeypatch.setattr("alehouse.players.alerts.service.PAUSES", (0,) * len(PAUSES))
    pushes.statuses = list(statuses)
    await pub.subscribe("anna")
    async with pub.alerts:
        await pub.slow_game()
        assert len(await pub.sent()) == tries
    assert await pub.alerts.is_on(browser("anna")) == stays


async def test_an_endpoint_is_checked_when_stored_and_again_when_sent(pub):
    with pytest.raises(InputError, match="only by the push services"):
        await pub.subscribe("anna", endpoint="https://pub.test/anna")
    for keys in ({"p256dh": ""}, {"p256dh": "B" * 87}, {"auth": ""}, {"auth": "é"}):
        with pytest.raises(InputError, match="can't be read"):
            await pub.subscribe("anna", **keys)
    await pub.subscribe("anna")
    keys = pub.pushes.subscription("anna")["keys"]
    stray = Subscription("https://pub.test/anna", **keys, language="en")
    AlertStore(pub.tables.store).subscribe(digest("anna"), stray)
    async with pub.alerts:
        await pub.slow_game()
        assert not await pub.sent()
    assert not await pub.alerts.is_on(browser("anna"))
