"""A student without a browser: speaks Streamlit's websocket protocol, and times each rerun."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

_RERUN_SECONDS = 60
_ENDS = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


@dataclass
class Student:
    socket: ClientConnection
    rng: random.Random
    page: str = ""
    query: str = ""
    errors: list[str] = field(default_factory=list)
    was_partial: bool = False
    """Whether the last rerun left most of the page alone."""
    _page: dict[tuple[int, ...], ForwardMsg] = field(default_factory=dict)
    _moved: dict[str, float] = field(default_factory=dict)
    _widgets: dict[str, WidgetState] = field(default_factory=dict)
    _cached: dict[str, ForwardMsg] = field(default_factory=dict)
    _page_hash: str = ""

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.query, self._widgets, self._page_hash = page, query, {}, ""
        return await self._rerun()

    async def change_a_setting(self) -> float:
        """Moves a random slider by one notch, or types a new seed, or picks from a menu."""
        kinds = ("slider", "number_input", "selectbox", "radio")
        offered = [d for d in self._deltas() if d.new_element.WhichOneof("type") in kinds]
        if not offered:
            return await self._rerun()
        delta = self.rng.choice(offered)
        element = delta.new_element
        widget = getattr(element, str(element.WhichOneof("type")))
        state = WidgetState(id=widget.id)
        if element.HasField("slider"):
            self._nudge(widget, state)
        elif element.HasField("number_input"):
            state.double_value = self.rng.randint(int(widget.min), int(widget.max))
        else:
            # A browser sends nothing for the option that is chosen already.
            others = [text for at, text in enumerate(widget.options) if at != widget.default]
            state.string_value = self.rng.choice(others or widget.options)
        self._widgets[widget.id] = state
        return await self._rerun(fragment=delta.fragment_id)

    async def change_scene(self) -> float:
        groups = [e.button_group for e in self._elements if e.button_group.label == "Scene"]
        for group in groups:
            self._widgets[group.id] = state = WidgetState(id=group.id)
            state.string_array_value.data.append(self.rng.choice(group.options).content)
        return await (self._rerun() if groups else self.change_a_setting())

    async def press(self, label: str) -> float:
        button = next(e.button for e in self._elements if e.button.label == label)
        return await self._rerun(WidgetState(id=button.id, trigger_value=True))

    def _deltas(self) -> list[Delta]:
        return [self._page[place].delta for place in sorted(self._page)]

    @property
    def _elements(self) -> list[Element]:
        return [delta.new_element for delta in self._deltas()]

    def _nudge(self, slider: Slider, state: WidgetState) -> None:
        # A slider that has not been drawn again stands where the student has left it.
        place = self._moved.get(slider.id, slider.default[0])
        wanted = place + self.rng.choice([-1, 1]) * slider.step
        place = wanted if slider.min <= wanted <= slider.max else 2 * place - wanted
        self._moved[slider.id] = place
        if slider.options:
            state.string_array_value.data.append(slider.options[round(place)])
        else:
            state.double_array_value.data.append(place)

    async def _rerun(self, *triggers: WidgetState, fragment: str = "") -> float:
        request = BackMsg()
        client = request.rerun_script
        client.page_name, client.page_script_hash = self.page, self._page_hash
        client.query_string, client.fragment_id = self.query, fragment
        client.widget_states.widgets.extend([*self._widgets.values(), *triggers])
        client.cached_message_hashes.extend(self._cached)
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(_RERUN_SECONDS):
            await self._listen()
        self._cached = {m.hash: m for m in self._page.values() if m.hash in self._cached}
        return time.perf_counter() - began

    async def _listen(self) -> None:
        drawn: dict[tuple[int, ...], ForwardMsg] = {}
        fragments: list[str] = []
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            place = tuple(message.metadata.delta_path)
            message = self._cached.get(message.ref_hash, message)
            if message.metadata.cacheable:
                self._cached[message.hash] = message
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "new_session":
                drawn, fragments = {}, list(message.metadata.run.fragment_ids)
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            elif element.HasField("exception"):
                self.errors.append(f"{self.page}?{self.query}: {element.exception.message}")
            elif message.delta.HasField("new_element"):
                drawn[place] = message
                self._moved.pop(element.slider.id, None)
            elif kind == "script_finished" and message.script_finished in _ENDS:
                break
        self.was_partial = bool(fragments)
        kept = self._page.items() if fragments else ()
        self._page = {at: m for at, m in kept if m.delta.fragment_id not in fragments} | drawn
