"""The nginx configuration of docs/hosting.md, on loopback."""

import shutil
import subprocess

import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.headless import free_port, serve, wait_for_port

pytestmark = pytest.mark.slow


@pytest.fixture
def proxy(server, tmp_path):
    port = free_port()
    with serve() as second:
        text = (APP_ROOT / "docs" / "nginx.conf").read_text()
        text = text.replace("listen 8080;", f"listen 127.0.0.1:{port};")
        text = text.replace(
            "proxy_http_version", "add_header X-Replica $upstream_addr; proxy_http_version"
        )
        for usual, replica in ((8601, server), (8602, second)):
            text = text.replace(f"127.0.0.1:{usual}", replica.url.removeprefix("http://"))
        (tmp_path / "nginx.conf").write_text(text)
        nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", tmp_path / "nginx.conf"])
        try:
            wait_for_port(port, nginx)
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.terminate()
            nginx.wait()


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_browsers_spread_over_the_replicas_and_each_stays_on_its_own(proxy, visitor):
    ui = visitor(proxy)
    replicas = []
    ui.page.on("response", lambda response: replicas.append(response.headers.get("x-replica")))
    ui.open("thresholds").page.get_by_role("button", name="Share").click()
    # A download is made in the session's replica and fetched by a request of its own.
    with ui.page.expect_download() as download:
        ui.page.get_by_role("button", name="Save as HTML").click()
    assert "mlviz-player" in download.value.path().read_text(encoding="utf-8")
    assert len(set(replicas) - {None}) == 1

    seats = ({"Cookie": f"mlviz_seat={seat}"} for seat in range(60))
    answers = [ui.page.request.get(f"{proxy}/_stcore/health", headers=seat) for seat in seats]
    assert len({answer.headers["x-replica"] for answer in answers}) == 2
    ui.page.goto("about:blank")
