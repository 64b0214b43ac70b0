"""Drives the system's Firefox over WebDriver BiDi. Playwright can drive only its own build."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from mlviz.headless import SETTLED, TIMEOUT_MS, free_port, wait_for_port
from tests.browser.driver import screen_position
from tests.readouts import as_number

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
# This profile takes the name for 127.0.0.1, but treats it as any other site over plain http.
CLASSROOM_HOST = "classroom.test"
PREFERENCES = {"network.dns.localDomains": CLASSROOM_HOST, "network.proxy.type": 0}
PATIENCE = TIMEOUT_MS / 1000
# A popover moves to its place some frames after its content has come.
RESTING_BOX = """async (element) => {
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const before = element.getBoundingClientRect();
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    const box = element.getBoundingClientRect();
    const isInView = box.width > 0 && box.x + box.width / 2 < innerWidth;
    return isInView && box.x === before.x && box.y === before.y ? box : null;
}"""


@contextmanager
def firefox(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    port = free_port()
    flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    process = subprocess.Popen([PROGRAM, *flags], stdout=subprocess.DEVNULL)
    try:
        wait_for_port(port, process)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()


class Tab:
    """Real pointer and key events in one tab. Errors in its console gather in `problems`."""

    def __init__(self, socket):
        self._socket, self._numbers, self.problems = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)

    def _call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.problems.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def evaluate(self, expression):
        answer = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.1)
        return value

    def open(self, url, settled=f"({SETTLED})()"):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self.settle(settled)

    def settle(self, settled=f"({SETTLED})()"):
        self.wait_for(f"Boolean({settled})")

    def text(self, selector):
        self.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
        return self.evaluate(f"{self._visible(selector)}.innerText")

    def number(self, name):
        return as_number(self.text(f"[data-readout={name}]"))

    def click(self, selector):
        box = self._box(selector)
        self._stroke([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def drag(self, panel, *points):
        """As `Driver.drag`."""
        canvas = f"document.querySelectorAll('.mlviz-stage > canvas')[{panel}]"
        view = json.loads(self.evaluate(f"{canvas}.dataset.view"))
        box = self.evaluate(f"{canvas}.getBoundingClientRect()")
        self._stroke([screen_position(view, box, *point) for point in points])

    def press(self, *keys):
        """Holds the keys down together."""
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._act("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def _visible(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.wait_for(f"{element}?.checkVisibility()")
        return element

    def _box(self, selector):
        element = self._visible(selector)
        return self.wait_for(f"({RESTING_BOX})({element})")

    def _stroke(self, places):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])
