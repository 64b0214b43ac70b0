"""The app as Community Cloud serves it: in a sandboxed iframe, under a path that a proxy strips."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from mlviz.headless import free_port, wait_for_port

OUTER_PAGE = """<!doctype html><body style="margin: 0">
<iframe style="position: fixed; width: 100%; height: 100%; border: 0" allow="fullscreen"
  sandbox="allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-downloads"
  src="/~/+$request_uri"></iframe>"""
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:%(port)d;
        location / { types {} default_type text/html; return 200 '%(page)s'; }
        location /~/+/ {
            proxy_pass %(app)s/;
            proxy_http_version 1.1;
            proxy_buffering off;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
        }
    }
}"""

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")]


@pytest.fixture
def cloud(server, tmp_path):
    port = free_port()
    settings = tmp_path / "nginx.conf"
    settings.write_text(NGINX % {"port": port, "page": OUTER_PAGE, "app": server.url})
    nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", settings])
    try:
        wait_for_port(port, nginx)
        yield f"http://127.0.0.1:{port}"
    finally:
        nginx.terminate()
        nginx.wait()


def test_a_lesson_is_dragged_shared_saved_and_presented_inside_the_frame(cloud, visitor):
    ui = visitor(cloud).open_framed("thresholds?gap=2")
    assert ui.page.url == f"{cloud}/~/+/thresholds?gap=2"
    expect(ui.player).to_be_in_viewport(ratio=0.99)
    ui.drag(1, (0.5, 0), (0.8, 0))
    threshold = ui.number("threshold")
    assert threshold == pytest.approx(0.8, abs=0.011)

    menu = ui.share()
    link = menu.locator("code").inner_text()
    assert link == f"{cloud}/thresholds?gap=2&threshold={threshold}"
    with ui.window.expect_download() as download:
        menu.get_by_role("button", name="Save as HTML").click()
    assert "mlviz-player" in download.value.path().read_text(encoding="utf-8")

    formula = ui.text("formula")
    assert ui.open_framed(link.removeprefix(f"{cloud}/")).text("formula") == formula

    ui.page.get_by_role("button", name="Present").click()
    ui.window.wait_for_function("document.fullscreenElement?.tagName === 'IFRAME'")
    expect(ui.button("Exit")).to_be_visible()
    ui.settle().window.keyboard.press("PageUp")
    expect(ui.readout("least_loss")).to_be_visible()
    assert ui.settle().page.url.startswith(f"{cloud}/~/+/gradient_descent?")
    ui.window.goto("about:blank")
