"""A connection between the browser and a server on loopback, which a test can cut or delay."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Line:
    def __init__(self, server_url):
        self.server_port = urlsplit(server_url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._is_cut, self._is_deaf = [], False, False
        self._answers_pass = threading.Event()
        self._answers_pass.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def go_deaf(self):
        """What the browser sends is lost, and it does not know."""
        self._is_deaf = True

    def hold_answers(self):
        """As on a busy server, the answers come late."""
        self._answers_pass.clear()

    def cut(self):
        self._is_cut = True
        while self._sockets:
            _hang_up(self._sockets.pop())

    def mend(self):
        self._is_cut = self._is_deaf = False
        self._answers_pass.set()

    def close(self):
        self.cut()
        self._answers_pass.set()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                if self._is_cut:
                    _hang_up(browser)
                    continue
                server = socket.create_connection(("127.0.0.1", self.server_port))
                self._sockets += [browser, server]
                for ends in ((browser, server, False), (server, browser, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, is_answer):
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                if is_answer:
                    self._answers_pass.wait()
                if is_answer or not self._is_deaf:
                    target.sendall(chunk)
        _hang_up(target)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
