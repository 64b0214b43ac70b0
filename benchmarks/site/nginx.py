"""Serves the site and Playground alike, on loopback. It gzips them, as GitHub Pages does."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mlviz.headless import free_port, wait_for_port

_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ worker_connections 4096; }}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    types {{ text/html html; text/css css; text/javascript js; font/woff2 woff2; }}
    gzip on; gzip_types text/css text/javascript;
    server {{
        listen 127.0.0.1:{port} backlog=4096;
        location /mlviz/ {{ alias "{site}/"; }}
        location /playground/ {{ alias "{playground}/"; }}
    }}
}}
"""


@contextmanager
def serving(site: Path, playground: Path) -> Iterator[str]:
    port = free_port()
    with TemporaryDirectory() as folder:
        file = Path(folder) / "nginx.conf"
        folders = {"site": site.resolve(), "playground": playground.resolve()}
        file.write_text(_CONFIGURATION.format(port=port, **folders), encoding="utf-8")
        nginx = subprocess.Popen(["nginx", "-p", folder, "-c", str(file)])
        try:
            wait_for_port(port, nginx)
            yield f"http://127.0.0.1:{port}"
        finally:
            nginx.terminate()
            nginx.wait()
