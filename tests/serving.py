"""The browser's server for tests, in a thread or a process, and a client that speaks to it as the page does."""

import contextlib
import http.client
import json
import subprocess
import threading
from typing import NamedTuple
from urllib.parse import urlsplit

from builds import COMMAND
from websockets.sync.client import connect

from forest_shuffle.storage.guest_list import open_guest_list
from forest_shuffle.storage.saves import read_saved_game
from forest_shuffle.ui.web.addresses import listen
from forest_shuffle.ui.web.guests import Guests
from forest_shuffle.ui.web.serving import make_server
from forest_shuffle.ui.web.shelf import game_path

PATIENCE = 60  # seconds


def on_disk(game):
    return read_saved_game(game_path(game))


@contextlib.contextmanager
def server_thread(lan=False):
    """Gives the host's client. It listens on loopback alone, even if it admits guests."""
    with listen(0, lan=False) as listener:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        guests = Guests(open_guest_list(), origin if lan else None)
        server = make_server(guests)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        with contextlib.ExitStack() as pages:
            try:
                yield Client(f"{origin}/?key={guests.keyring.host_key}", pages)
            finally:
                pages.close()
                server.should_exit = True
                thread.join()


class ServerProcess:
    """The real command. `address` is the first line that it printed."""

    def __init__(self, *options, command=COMMAND):
        self._words, self.port = [*command, "web", "--no-open", *options], 0
        self.start()

    def start(self):
        """On the same port as before."""
        self.process = subprocess.Popen([*self._words, f"--port={self.port}"], stdout=subprocess.PIPE, encoding="utf-8")
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    close = kill


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.text)


class Client:
    """A browser that has opened `address`, and keeps its cookie. Its pages are closed with `pages`."""

    def __init__(self, address, pages):
        self.host, self.cookie, self.pages = urlsplit(address).netloc, "", pages
        self.key = urlsplit(address).query
        self.request("GET", f"/?{self.key}")

    def request(self, method, path, body=None, headers=None):
        headers = {"Cookie": self.cookie, "Content-Type": "application/json", **(headers or {})}
        with contextlib.closing(http.client.HTTPConnection(self.host, timeout=PATIENCE)) as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            response = connection.getresponse()
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Answer(response.status, response.read(), response.headers)

    def get(self, path):
        return self.request("GET", f"/private/{path}")

    def post(self, path, body):
        return self.request("POST", f"/private/{path}", body)

    def new_game(self, *players):
        return self.post("games", {"seats": [{"player": player} for player in players]}).json["game"]

    def connect(self, path, **options):
        options = {"additional_headers": {"Cookie": self.cookie}, "proxy": None, "max_queue": None, **options}
        return Tab(self.pages.enter_context(connect(f"ws://{self.host}/private/{path}", **options)))

    def table(self, game):
        return self.connect(f"games/{game}/table").until("table", "curtain", "unseated", "failure")


class Tab:
    """One open page. `latest` holds the last reply of each kind, and `replies` all of them."""

    def __init__(self, socket):
        self.socket, self.latest, self.replies, self.at = socket, {}, [], None

    def __getitem__(self, kind):
        return self.latest[kind]

    def receive(self):
        self.replies.append(reply := json.loads(self.socket.recv(PATIENCE)))
        self.latest |= reply
        self.at = (reply.get("table") or reply.get("curtain") or {}).get("at", self.at)
        return reply

    def until(self, *kinds):
        while self.receive().keys().isdisjoint(kinds):
            pass
        return self

    def until_asked(self):
        """Or until the game is over."""
        while not (self["choice"]["step"] or self["result"]):
            self.receive()
        return self

    def tap(self, do, **more):
        """Gives all that was sent until the tap was answered."""
        start = len(self.replies)
        self.socket.send(json.dumps({"do": do, "at": self.at, **more}))
        self.until("answered")
        return {kind: it for reply in self.replies[start:-1] for kind, it in reply.items()}

    def decide(self, rng):
        """One decision, made from what the page was sent and nothing else."""
        before = self.at
        while self.at == before:
            self.tap(**next_tap(self["choice"], rng))

    def close(self):
        self.socket.close()


def next_tap(choice, rng):
    """Something that the page offers, which leads on toward a move."""
    if draft := choice["draft"]:
        if not draft["owed"]:
            return {"do": "confirm"}
        half = rng.choice([it for it in choice["halves"] if it["card"] in {*draft["choices"]} - {*draft["ticked"]}])
        return {"do": "press", "card": half["card"], "side": half["side"]}
    if choice["places"]:
        return {"do": "place", "number": rng.choice(choice["places"])["tree"]}
    taps = [{"do": "press", "card": it["card"], "side": it["side"]} for it in choice["halves"] if it["is_open"]]
    taps += [{"do": "take", "card": card} for card in choice["takeable"][:2]]
    return rng.choice([*taps, *({"do": answer["do"]} for answer in choice["answers"])])
