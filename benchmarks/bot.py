"""A learner without a browser: it speaks Streamlit's own protocol, so that hundreds can run."""

import asyncio
import time
from contextlib import asynccontextmanager

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


class Bot:
    def __init__(self, address, query, socket, http):
        self.address, self.query, self.socket, self.http = address, query, socket, http
        self.widgets, self.states, self.errors = {}, {}, []
        self.page = self.session = ""

    async def act(self, state=None, fragment=""):
        """Rerun, sending the other widgets' values too. Returns the seconds to the last message."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.query_string, rerun.page_script_hash = self.query, self.page
        rerun.fragment_id = fragment
        rerun.widget_states.widgets.extend(
            (self.states | ({state.id: state} if state else {})).values()
        )
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = await self._until("script_finished")
            if answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    async def click(self, key):
        button, fragment = self.widgets[key]
        return await self.act(WidgetState(id=button.id, trigger_value=True), fragment)

    async def slide(self, key, value):
        slider, fragment = self.widgets[key]
        self.states[slider.id] = WidgetState(id=slider.id, double_array_value={"data": [value]})
        return await self.act(fragment=fragment)

    async def upload(self, raw):
        request = BackMsg(
            file_urls_request={"request_id": "1", "file_names": ["a"], "session_id": self.session}
        )
        await self.socket.send(request.SerializeToString())
        urls = (await self._until("file_urls_response")).file_urls_response.file_urls[0]
        sent = await asyncio.to_thread(
            self.http.put,
            self.address + urls.upload_url.lstrip("/"),
            files={"file": ("table.csv", raw)},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]},
        )
        sent.raise_for_status()
        state = WidgetState(id=self.widgets["upload_sidebar"][0].id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name="table.csv", size=len(raw), file_id=urls.file_id, file_urls=urls
        )
        return await self.act(state)

    async def _until(self, kind):
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if message.HasField("navigation"):
                self.page = message.navigation.page_script_hash
            if message.new_session.HasField("initialize"):
                self.session = message.new_session.initialize.session_id
            if name := message.delta.new_element.WhichOneof("type"):
                self._see(name, getattr(message.delta.new_element, name), message.delta.fragment_id)
            if message.HasField(kind):
                return message

    def _see(self, name, element, fragment):
        if name == "exception":
            self.errors.append(element.message)
        if name in ("button", "slider", "file_uploader"):
            self.widgets[element.id.split("-", 2)[2].partition(".")[0]] = element, fragment
        if name == "slider" and element.set_value:
            value = {"data": element.value}
            self.states[element.id] = WidgetState(id=element.id, double_array_value=value)


@asynccontextmanager
async def visiting(address, query=""):
    with requests.Session() as http:
        http.trust_env = False  # Never go through a proxy.
        await asyncio.to_thread(http.get, f"{address}_stcore/health")
        stream = f"{address.replace('http', 'ws')}_stcore/stream"
        async with connect(stream, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            bot = Bot(address, query, socket, http)
            await bot.act()
            yield bot
