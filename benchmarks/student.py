"""A student without a browser: speaks Streamlit's websocket protocol, and times each rerun."""

import asyncio
import random
import time
from dataclasses import dataclass, field

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

_RERUN_SECONDS = 60


@dataclass
class Student:
    socket: ClientConnection
    rng: random.Random
    page: str = ""
    query: str = ""
    errors: list[str] = field(default_factory=list)
    _elements: list[Element] = field(default_factory=list)
    _widgets: dict[str, WidgetState] = field(default_factory=dict)
    _cached: dict[str, ForwardMsg] = field(default_factory=dict)
    _page_hash: str = ""

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.query, self._widgets, self._page_hash = page, query, {}, ""
        return await self._rerun()

    async def change_a_setting(self) -> float:
        """Moves a random slider by one notch, or types a new seed, or picks from a menu."""
        kinds = ("slider", "number_input", "selectbox", "radio")
        element = self.rng.choice(
            [e for e in self._elements if e.WhichOneof("type") in kinds] or [None]
        )
        if element is None:
            return await self._rerun()
        widget = getattr(element, str(element.WhichOneof("type")))
        state = WidgetState(id=widget.id)
        if element.HasField("slider"):
            self._nudge(widget, state)
        elif element.HasField("number_input"):
            state.double_value = self.rng.randint(int(widget.min), int(widget.max))
        else:
            state.string_value = self.rng.choice(widget.options)
        self._widgets[widget.id] = state
        return await self._rerun()

    async def change_scene(self) -> float:
        groups = [e.button_group for e in self._elements if e.button_group.label == "Scene"]
        for group in groups:
            self._widgets[group.id] = state = WidgetState(id=group.id)
            state.string_array_value.data.append(self.rng.choice(group.options).content)
        return await (self._rerun() if groups else self.change_a_setting())

    async def press(self, label: str) -> float:
        button = next(e.button for e in self._elements if e.button.label == label)
        return await self._rerun(WidgetState(id=button.id, trigger_value=True))

    def _nudge(self, slider: Slider, state: WidgetState) -> None:
        place = slider.default[0]
        wanted = place + self.rng.choice([-1, 1]) * slider.step
        place = wanted if slider.min <= wanted <= slider.max else 2 * place - wanted
        if slider.options:
            state.string_array_value.data.append(slider.options[round(place)])
        else:
            state.double_array_value.data.append(place)

    async def _rerun(self, *triggers: WidgetState) -> float:
        request = BackMsg()
        client = request.rerun_script
        client.page_name, client.page_script_hash = self.page, self._page_hash
        client.query_string = self.query
        client.widget_states.widgets.extend([*self._widgets.values(), *triggers])
        client.cached_message_hashes.extend(self._cached)
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(_RERUN_SECONDS):
            await self._listen()
        return time.perf_counter() - began

    async def _listen(self) -> None:
        known, self._cached, self._elements = self._cached, {}, []
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            message = known.get(message.ref_hash, message)
            if message.metadata.cacheable:
                self._cached[message.hash] = message
            kind = message.WhichOneof("type")
            if kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            elif message.delta.new_element.HasField("exception"):
                self.errors.append(
                    f"{self.page}?{self.query}: {message.delta.new_element.exception.message}"
                )
            elif message.delta.HasField("new_element"):
                self._elements.append(message.delta.new_element)
            elif (
                kind == "script_finished"
                and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                return
