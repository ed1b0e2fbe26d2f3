"""Requests, good and bad, each with the answer that it must get."""

import itertools
import json
import random
from dataclasses import dataclass, field, replace

from server import MAX_BODY_BYTES, MAX_HEADER_BYTES, MAX_RECORDS
from stock import Record, Stock

VERIFY, PAIR, KEYS = "/v1/verify", "/v1/pair", "/v1/keys"
PAGES = ["/v1/info", "/healthz", "/readyz", "/metrics", "/openapi.json"]
OTHER = "other"  # The server's name for an unknown path, or a head that it could not read.
LINES = "Content-Type: application/x-ndjson"
CHUNKED = "Transfer-Encoding: chunked"
NO_SIGNATURE = Record('"message":"00"', "malformed")


@dataclass(frozen=True)
class Request:
    head: bytes
    body: bytes
    route: str
    status: int = 200
    code: str | None = None
    records: dict[str, Record] = field(default_factory=dict)  # By id, in order.

    def __bytes__(self) -> bytes:
        return self.head + self.body

    def with_header(self, header: str) -> "Request":
        return replace(self, head=self.head[:-2] + f"{header}\r\n\r\n".encode())

    def refused(self, status: int, code: str) -> "Request":
        return replace(self, status=status, code=code, records={})


def head_of(method: str, target: str, *headers: str) -> bytes:
    return "\r\n".join([f"{method} {target} HTTP/1.1", "Host: soak", *headers, "", ""]).encode()


def get(page: str, method: str = "GET") -> Request:
    return Request(head_of(method, page), b"", page)


class Traffic:
    def __init__(self, stock: Stock, rng: random.Random) -> None:
        self._stock = stock
        self._rng = rng
        self._serials = itertools.count()

    def post(self, target: str, text: str, *headers: str) -> Request:
        body = text.encode()
        framing = f"Content-Length: {len(body)}"
        if self._rng.random() < 0.25:
            framing, body = CHUNKED, self._in_chunks(body)
        return Request(head_of("POST", target, framing, *headers), body, target.split("?")[0])

    def _in_chunks(self, body: bytes) -> bytes:
        cuts = sorted({0, len(body), *self._rng.choices(range(len(body) + 1), k=5)})
        chunks = [b"%x;a=b\r\n%s\r\n" % (b - a, body[a:b]) for a, b in itertools.pairwise(cuts)]
        return b"".join(chunks) + self._rng.choice([b"0\r\n\r\n", b"0\r\nTrailer: 1\r\n\r\n"])

    def judge(self, target: str, records: list[Record], id_bytes: int = 0) -> Request:
        """No two records ever share an id, so an answer that goes astray is noticed."""
        named = {str(next(self._serials)).zfill(id_bytes): record for record in records}
        objects = [f'{{"id":"{id}",{record.members}}}' for id, record in named.items()]
        if len(objects) == 1 and self._rng.random() < 0.5:
            request = self.post(target, objects[0])
        elif self._rng.random() < 0.5:
            request = self.post(target, "\n".join(objects), LINES)
        else:
            request = self.post(target, f"[{','.join(objects)}]")
        return replace(request, records=named)

    def claims(self, query: str = "") -> Request:
        count = self._rng.choice([1, 1, 1, 1, 2, 5])
        query = query or self._rng.choice(["", "", "?priority=high", "?priority=low"])
        return self.judge(VERIFY + query, self._rng.choices(self._stock.claims, k=count))

    def pairs(self) -> Request:
        return self.judge(PAIR, self._rng.choices(self._stock.pairs, k=self._rng.choice([1, 1, 3])))

    def large(self) -> Request:
        """Has more bytes and records than the I/O thread parses itself."""
        records = self._rng.choices(self._stock.votes, k=self._rng.randint(200, 300))
        records += self._rng.choices(self._stock.claims, k=2)
        self._rng.shuffle(records)
        return self.judge(VERIFY, records)

    def long_winded(self) -> Request:
        """Its answer seldom fits a narrow connection's buffers. It is never queued."""
        return self.judge(VERIFY, [NO_SIGNATURE] * 64, id_bytes=8000)

    def page(self) -> Request:
        return get(self._rng.choice(PAGES), self._rng.choice(["GET", "GET", "HEAD"]))

    def mistaken(self) -> Request:
        """Is refused, and leaves its connection usable."""
        mistakes = [
            lambda: self.post(VERIFY, '{"pubkey":').refused(400, "bad_json"),
            lambda: self.post(PAIR, "[{},{}").refused(400, "bad_json"),
            lambda: self.post(VERIFY, "[" * 5000).refused(400, "bad_json"),
            lambda: self.post(VERIFY, " ").refused(400, "no_records"),
            lambda: self.claims("?colour=blue").refused(400, "bad_query"),
            lambda: get(VERIFY).refused(405, "method_not_allowed"),
            lambda: get(KEYS, "DELETE").refused(405, "method_not_allowed"),
            lambda: Request(
                head_of("GET", f"/{next(self._serials)}"), b"", OTHER, 404, "not_found"
            ),
            lambda: self.post(VERIFY, json.dumps([{}] * (MAX_RECORDS + 1))).refused(
                413, "too_many_records"
            ),
        ]
        return self._rng.choice(mistakes)()

    def small(self) -> Request:
        kinds = [self.claims, self.pairs, self.page, self.mistaken]
        return self._rng.choices(kinds, weights=[4, 1, 3, 3])[0]()

    def fatal(self) -> Request:
        """Is refused, and ends its connection."""

        def bad_head(status: int, code: str, *headers: str) -> Request:
            return Request(head_of("POST", VERIFY, *headers), b"{}", OTHER, status, code)

        def bad_chunks(route: str, status: int, code: str, body: bytes) -> Request:
            return Request(head_of("POST", route, CHUNKED), body, route, status, code)

        too_long = MAX_BODY_BYTES + 1
        noise = b"\x16\x03" + self._rng.randbytes(40)
        return self._rng.choice(
            [
                Request(noise + b"\r\n\r\n", b"", OTHER, 400, "bad_http"),
                bad_head(400, "bad_http", "No colon"),
                bad_head(400, "bad_http", "Host: twice"),
                Request(b"GET /healthz HTTP/1.1\r\n\r\n", b"", OTHER, 400, "bad_http"),
                Request(head_of("POST", KEYS, "Content-Length: 9"), b"", KEYS, 401, "unauthorized"),
                bad_head(400, "bad_framing", "Content-Length: -1"),
                bad_head(400, "bad_framing", "Content-Length: 2", CHUNKED),
                bad_head(413, "body_too_large", f"Content-Length: {too_long}"),
                bad_head(415, "unsupported_encoding", "Content-Encoding: gzip"),
                bad_head(417, "unknown_expectation", "Expect: nothing"),
                bad_head(431, "headers_too_large", "Padding: " + "x" * MAX_HEADER_BYTES),
                bad_chunks(PAIR, 400, "bad_framing", b"1\r\n{\r\nzz\r\n"),
                bad_chunks(VERIFY, 413, "body_too_large", b"%x\r\n" % too_long + bytes(50_000)),
                bad_chunks(KEYS, 401, "unauthorized", b"2\r\n[]\r\n0\r\n\r\n"),
            ]
        )
