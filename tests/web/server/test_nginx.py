"""The hosting page's own nginx block, in a real nginx on loopback."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import httpx
import pytest
from support.server import client_of, listen, refusal, serve, sit_down, update, wait_for
from websockets.exceptions import InvalidStatus

from alehouse.web.http.auth import COOKIE
from alehouse.web.server.settings import Limits

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PAGE = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
CONFIG = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {{ listen 127.0.0.1:{port} reuseport; {block} }}
}}
"""

pytestmark = pytest.mark.skipif(NGINX is None, reason="the proxy test needs nginx, not installed")


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=["", "/"], ids=["path kept", "path stripped"])
def site(request, tmp_path):
    """The public address of a server under /games."""
    with socket.socket() as reserved:  # bound but not listening, so that nobody else takes the port
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        url = f"http://127.0.0.1:{port}/games"
        with serve(tmp_path / "data", public_url=url, limits=Limits(tables=5)) as server:
            (block,) = re.findall(r"(?s)```nginx\n(.*?)```", PAGE)
            block = block.replace(":8420", f":{server.port}{request.param}")
            (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, block=block))
            with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
                try:
                    wait_for(lambda: nginx.poll() is not None or answers(port))
                    yield url
                finally:
                    nginx.terminate()


def test_pages_posts_and_sockets_work_under_a_sub_path(site):
    origin = site.removesuffix("/games")
    with client_of(site, headers={"origin": origin}, follow_redirects=True) as browser:
        home = browser.get(site)
        table = browser.post("/games/pig/play", data={"level": "random"})
        assert table.url.path.startswith("/games/t/")
        for path in set(re.findall(r'(?:href|src)="(/[^"#]*)', home.text + table.text)):
            assert path.startswith("/games/")
            assert "/static/" not in path or browser.get(origin + path).is_success

        cookie = {"cookie": f"{COOKIE}={browser.cookies[COOKIE]}"}
        with listen(site, table.url.path, cookie, origin=origin) as page:
            assert update(page)["frames"][-1]["yours"]
            browser.post(f"{table.url}/move", json={"ply": 0, "move": "roll"}).raise_for_status()
            assert update(page)["ply"] >= 2
        with pytest.raises(InvalidStatus), listen(site, table.url.path, cookie, origin="null"):
            pass
        assert f"{table.url}" in browser.post(f"{table.url}/invite", json={}).json()["show"]
        assert refusal(browser.post(f"{table.url}/share")) == (403, "not_local")


def test_limits_count_the_visitor_and_not_the_proxy_or_what_a_visitor_claims(site):
    def visitor(address):
        return client_of(site, transport=httpx.HTTPTransport(local_address=address, verify=False))

    with visitor("127.0.0.3") as greedy, visitor("127.0.0.4") as other:
        for n in range(6):
            answer = greedy.post("/api/tables", headers={"x-forwarded-for": f"127.0.1.{n}"})
        assert refusal(answer) == (429, "too_many")
        assert sit_down(other)


def test_the_page_states_the_limits_that_hold():
    stated = re.findall(r"(?m)^\| `(\w+)` \| ([\d,]+) ", PAGE)
    assert {name: int(most.replace(",", "")) for name, most in stated} == vars(Limits())
