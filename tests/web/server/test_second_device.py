"""A laptop and a phone, each a network namespace of this test's own, with a cable for a Wi-Fi."""

import io
import os
import shlex
import shutil
import subprocess
import uuid
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect
from support.browser import DESKTOP, PHONE, Visitor, need_chromium
from support.server import Command, wait_for

LAPTOP, PHONES, VIRTUAL_MACHINES = "10.42.0.23", "10.42.0.57", "192.168.64.1"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@pytest.fixture
def devices():
    """The two namespaces' names. Nothing leads out of them, and this machine's own is untouched."""
    if not (shutil.which("ip") and os.geteuid() == 0):
        pytest.skip("a second network namespace needs root and iproute2")
    laptop, phone = (f"alehouse-{uuid.uuid4().hex[:8]}" for _ in range(2))
    with ExitStack() as made:
        for device in (laptop, phone):
            ip(f"netns add {device}")
            made.callback(ip, f"netns delete {device}")
            ip(f"-n {device} link set lo up")
        ip(f"-n {laptop} link add en0 type veth peer name en0 netns {phone}")
        ip(f"-n {laptop} link add bridge100 type bridge")
        for device, link, address in (
            (laptop, "bridge100", VIRTUAL_MACHINES),
            (laptop, "en0", LAPTOP),
            (phone, "en0", PHONES),
        ):
            ip(f"-n {device} address add {address}/24 dev {link}")
            ip(f"-n {device} link set {link} up")
        yield laptop, phone


@pytest.fixture
def visit_from(chromium, tmp_path):
    """Makes a `Visitor` whose browser runs in a namespace. Playwright talks to it by a pipe."""
    with ExitStack() as browsers:

        def visit(namespace, device):
            program = tmp_path / namespace
            inside = shlex.join(["ip", "netns", "exec", namespace, need_chromium()])
            program.write_text(f'#!/bin/sh\nexec {inside} "$@"\n')
            program.chmod(0o700)
            flags = ["--disable-gpu", "--no-proxy-server"]
            browser = chromium.browser_type.launch(executable_path=program, args=flags)
            return Visitor(browsers.enter_context(closing(browser)), device)

        yield visit


def make_a_move(*players):
    """Whoever's turn it is makes one, and is returned."""
    (mover,) = wait_for(
        lambda: [p for p in players if p.board.get_attribute("data-state") == "yours"]
    )
    ply, moves = mover.board.get_attribute("data-ply"), mover.board.locator("[data-move]:visible")
    if not moves.count():
        mover.board.locator(".own [data-pick]").first.click()
    moves.first.click()
    expect(mover.board).not_to_have_attribute("data-ply", ply)
    return mover


def test_a_phone_joins_by_the_qr_code_and_plays(devices, visit_from, tmp_path):
    laptop, phone = devices
    with Command(tmp_path, "serve", under=["ip", "netns", "exec", laptop]) as server:
        anna, ben = visit_from(laptop, DESKTOP), visit_from(phone, PHONE)
        shared = f"http://{LAPTOP}:{urlsplit(server.url).port}/"
        ben.expect_error(f"asked another host for {shared}")
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            ben.context.new_page().goto(shared)

        anna.page.goto(f"{server.url}/games/booty/new")
        anna.page.get_by_label("Your name").fill("Anna")
        anna.page.get_by_label("Seat 2").select_option("human")
        anna.press("Open the table")
        anna.press("Let phones join")
        code = anna.page.get_by_alt_text("A QR code of the link")
        expect(code).to_have_js_property("complete", True)
        link = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
        assert link == shared + urlsplit(anna.page.url).path[1:]

        ben.page.goto(link)
        assert not ben.page.evaluate("isSecureContext")
        ben.join("Ben").wait("yours", "theirs")
        ben.page.reload()
        while make_a_move(anna, ben) is not ben:
            pass
        expect(anna.page.locator("#table-log")).to_contain_text("Ben slid")
        assert not anna.faults + ben.faults
