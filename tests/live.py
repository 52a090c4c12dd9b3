"""The real application on a loopback port, and a seat's socket to it."""

import json
import socket
import threading
import time
from contextlib import contextmanager

import httpx2
import uvicorn
from websockets.sync.client import connect

from tischrunde.server.app import create_app


class Server:
    """With a seed that the test picks."""

    def __init__(self, data, site=None):
        self.data, self.site, self.port, self.seed = data, site, 0, 1

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)  # So that a stalled client shows soon.
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        app = create_app(self.data, site=self.site and self.site(self.address), new_seed=lambda: self.seed)
        self.hall = app.state.hall
        # By default, server and client both drop an idle connection after five seconds, and a request can fall between.
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5, timeout_keep_alive=600)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._server.started and self._thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(30)

    @contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.stop()

    def client(self, **options):
        return httpx2.Client(base_url=self.address, trust_env=False, follow_redirects=True, timeout=60, **options)

    @contextmanager
    def sit(self, token, **options):
        address = f"ws://127.0.0.1:{self.port}/seat/{token}/socket"
        with connect(address, max_size=None, proxy=None, close_timeout=1, **{"max_queue": None, **options}) as opened:
            yield Seat(opened)


class Seat:
    def __init__(self, opened):
        self.socket, self.received, self.read = opened, [], 0

    def next(self, *kinds):
        """The next message of one of these types."""
        while True:
            self.received.append(self.socket.recv(timeout=30))
            if (message := json.loads(self.received[-1]))["type"] in kinds:
                return message

    def send(self, text):
        self.socket.send(text)
        return self.next("accepted", "refused", "preview")

    def ask(self, do, number=0, kind="answer", **fields):
        return self.send(json.dumps({"type": kind, "number": number, "answer": {"do": do, **fields}}))
