"""Clients that would take all of a small server's places or memory, and one that must get by."""

import contextlib
import http.client
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from ledger import require
from server import Server
from stock import Fields
from traffic import KEYS, LINES, VERIFY, head_of

MIB = 1 << 20
PLACES = 16
LIMITS = {"max_connections": PLACES, "max_body": 16 * MIB, "max_buffered": 48 * MIB}
# Batches, connections and what the allocator keeps come on top.
MOST_GROWTH_BYTES = LIMITS["max_buffered"] + 16 * MIB
PATIENCE_S = 20


def announced(target: str, length: int, *headers: str) -> bytes:
    return head_of("POST", target, f"Content-Length: {length}", *headers)


def ask(server: Server, method: str, target: str, body: str | None = None, *headers: str) -> int:
    """Returns the status, or 0 if the connection broke."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
    with contextlib.closing(connection), contextlib.suppress(ConnectionError):
        connection.request(method, target, body, dict(h.split(": ") for h in headers))
        response = connection.getresponse()
        response.read()
        return response.status
    return 0


def stalls() -> dict[str, tuple[bytes, bytes]]:
    """What each kind sends at first, and then again and again."""
    long_winded = json.dumps({"id": "x" * (2 * MIB)}).encode()
    return {
        "say nothing": (b"", b""),
        "send empty lines": (b"", b"\r\n"),
        "trickle a head": (b"GET /", b"x"),
        "stall in a body": (announced(VERIFY, 400) + b"{", b""),
        "trickle a body": (announced(VERIFY, 60_000), b" "),
        "trickle chunks": (head_of("POST", VERIFY, "Transfer-Encoding: chunked"), b"1\r\n \r\n"),
        "trickle without the token": (announced(KEYS, 60_000), b" "),
        "probe now and then": (b"", head_of("GET", "/healthz")),
        "hoard memory": (announced(VERIFY, 4 * MIB) + bytes(3 * MIB), b" "),
        "read no answer": ((announced(VERIFY, len(long_winded)) + long_winded) * 3, b""),
    }


def get_past(server: Server, kind: str, first: bytes, again: bytes, work: str) -> None:
    def send(client: socket.socket, data: bytes) -> None:
        with contextlib.suppress(OSError):  # It has been sent away, or is not read.
            client.sendall(data)

    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        crowd = [
            stack.enter_context(socket.create_connection(address, 0.05)) for _ in range(PLACES)
        ]
        for client in crowd:
            send(client, first)
        give_up = time.monotonic() + PATIENCE_S
        while True:
            for client in crowd:
                send(client, again)
            time.sleep(0.15)
            require(ask(server, "GET", "/healthz") == 200, f"clients that {kind} fail a probe")
            if ask(server, "POST", VERIFY, work) == 200:
                return
            require(time.monotonic() < give_up, f"clients that {kind} lock the others out")


def swelling_records(signer: Fields) -> list[str]:
    """Each takes many times its length, in the parser, the verifier or the response."""
    short_keys = [f"{number:06x}" for number in range(25_000)]
    return [
        '{"x":[' + "0," * (7 * MIB) + "0]}",
        '{"x":[' + "0," * (MIB - 9) + "0]}",
        '{"x":[' + "0," * 150_000 + "0]}",
        '{"x"' + ":" * (4 * MIB),
        '{"x":"\n"' + "0," * (2 * MIB) + '"}',
        '{"id":"' + "\x7f" * MIB + '"}',
        json.dumps(signer | {"message": "ab" * (3 * MIB)}),
        json.dumps({"pubkeys": short_keys, "message": "", "signature": ""}),
    ]


def besiege(server: Server, signer: Fields) -> int:
    """The server has LIMITS, and timeouts that never help it. Returns its growth in KiB."""
    fresh_kib = server.peak_resident_kib()
    work = json.dumps(signer) + " " * (3 * MIB)
    for kind, (first, again) in stalls().items():
        get_past(server, kind, first, again, work)

    def post_in_each_layout(record: str) -> None:
        for body, *headers in ([record], [f"[{record}]"], [record, LINES]):
            status = ask(server, "POST", VERIFY, body, *headers)
            require(status in (200, 400, 413, 503), f"{record[:20]!r} got {status}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(post_in_each_layout, swelling_records(signer)))
    require(ask(server, "POST", VERIFY, work) == 200, "the server does not recover")
    growth_kib = server.peak_resident_kib() - fresh_kib
    server.process.terminate()
    server.require_clean_exit()
    return growth_kib
