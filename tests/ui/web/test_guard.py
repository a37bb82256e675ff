"""Who is let in, and the limits."""

import pytest
from serving import Client, server_thread
from websockets.exceptions import ConnectionClosed, InvalidStatus

from forest_shuffle.storage.guest_list import open_guest_list
from forest_shuffle.ui.web import connections, rooms
from forest_shuffle.ui.web.limits import BODY_LIMIT, MESSAGE_LIMIT
from forest_shuffle.ui.web.visitors import Keyring


def test_every_request_needs_the_secret_or_its_cookie(host):
    forged = host.cookie[:-1] + ("0" if host.cookie[-1] != "0" else "1")
    for path in ("/", "/page/main.js", "/private/words", "/private/games", "/nothing"):
        for cookie in ("", forged, "forest_shuffle=host.é"):
            assert host.request("GET", f"{path}?key=host.0", headers={"Cookie": cookie}).status == 403
        status = 404 if path == "/nothing" else 200
        assert host.request("GET", path).status == status
        assert host.request("GET", f"{path}?{host.key}", headers={"Cookie": ""}).status == status
    with pytest.raises(InvalidStatus, match="403"):
        host.connect("door", additional_headers={})


def test_a_foreign_host_or_origin_is_refused(host):
    port = host.host.partition(":")[2]
    for name in (f"forest.example:{port}", "127.0.0.1:1", "127.0.0.1", f"127.0.0.1.example:{port}"):
        assert host.request("GET", "/", headers={"Host": name}).status == 403
    for origin in ("http://forest.example", "null", "http://127.0.0.1:1", f"https://{host.host}"):
        assert host.request("POST", "/private/language", {"code": "uk"}, {"Origin": origin}).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            host.connect("door", origin=origin)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade |= {"Sec-WebSocket-Key": "A" * 22 + "==", "Host": f"forest.example:{port}"}
    assert host.request("GET", "/private/door", headers=upgrade).status == 403
    assert host.request("GET", "/", headers={"Host": f"localhost:{port}"}).status == 200
    assert host.connect("door", origin=f"http://{host.host}").until("door")["door"]["seats"] == []


def test_replies_carry_a_strict_policy_and_scripts_cannot_read_the_cookie(host):
    headers = host.request("GET", f"/?{host.key}").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "HttpOnly" in headers["Set-Cookie"]
    assert host.request("GET", "/page/../app.py").status == 404


def test_without_lan_an_invitation_is_worth_nothing():
    with server_thread() as host:
        invitation = Keyring(open_guest_list().secret, admits_guests=True).invitation()
        assert Client(f"http://{host.host}/?key={invitation}", host.pages).get("words").status == 403
        assert host.get("start").json["phone"] is None


def test_too_much_at_once_is_refused_in_words(host, monkeypatch):
    answer = host.request("POST", "/private/uploads", headers={"Content-Length": str(BODY_LIMIT + 1)})
    assert (answer.status, answer.text) == (413, "That is too large: the limit is 256 kB.")
    assert host.request("POST", "/private/uploads", headers={"Transfer-Encoding": "chunked"}).status == 413
    monkeypatch.setattr(rooms, "OPEN_GAMES", 1)
    monkeypatch.setattr(connections, "HOST_PAGES", 3)
    game, other = (host.new_game("person", "easy") for _game in range(2))
    tab = host.table(game)
    assert "1 games are open, which is the limit" in host.table(other)["failure"]
    assert "table" in host.table(game).latest
    assert "table" in host.table(game).latest
    assert "3 pages are open, which is the limit" in host.table(game)["failure"]
    with pytest.raises(ConnectionClosed, match="1009"):
        tab.tap("read", word="x" * MESSAGE_LIMIT)


def test_nonsense_gets_a_refusal_and_changes_nothing(host):
    tab = host.table(host.new_game("person", "easy")).until_asked()
    for text in ("", "[]", '{"do": 1}', "[" * 3000, b"\xff", '{"do": "press", "card": 999}', '{"do": "x", "y": 1}'):
        tab.socket.send(text)
        assert "did not understand" in tab.until("answered").replies[-2]["refusal"]
    for tap in ({"do": "fly"}, {"do": "press", "card": 1, "side": "top"}, {"do": "propose", "line": ["x"]}):
        assert list(tab.tap(**tap)) == ["refusal"]
    assert tab.tap("place", number=10**30)["choice"]["notice"]
    assert host.post("games", b"{").status == 400
    assert host.post("games", {"seats": [{"player": "easy"}] * 2}).text == "At least one seat needs a person."
