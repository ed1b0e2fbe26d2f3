"""A client's connection. It checks each answer, and enters it in the ledger."""

import asyncio
import json
import socket
import struct
from dataclasses import dataclass
from typing import Any

from ledger import Fault, Ledger, records_series, require, responses_series
from traffic import Request


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes


def results_of(body: bytes) -> list[dict[str, Any]]:
    if body.startswith(b"["):
        return list(json.loads(body))
    return [json.loads(line) for line in body.splitlines()]


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, ledger: Ledger):
        self.reader = reader
        self._writer = writer
        self._ledger = ledger

    @classmethod
    async def open(cls, port: int, ledger: Ledger, narrow: bool = False) -> "Connection":
        """A narrow connection has small buffers at both ends, so a long response must wait."""
        client = socket.socket(proto=socket.IPPROTO_TCP)
        client.setblocking(False)
        if narrow:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1024)
        await asyncio.get_running_loop().sock_connect(client, ("127.0.0.1", port))
        return cls(*await asyncio.open_connection(sock=client, limit=4096), ledger)

    def widen(self) -> None:
        """On a busy machine, a long response would otherwise outlast the server's timeout."""
        client = self._writer.get_extra_info("socket")
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 18)

    def send(self, data: bytes) -> None:
        self._writer.write(data)

    async def flush(self) -> None:
        self._writer.transport.set_write_buffer_limits(0)
        await self._writer.drain()

    async def ask(self, request: Request) -> Response:
        self.send(bytes(request))
        return await self.answer_to(request)

    async def read_head(self) -> tuple[int, dict[str, str]]:
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[:-2]
        require(first.startswith("HTTP/1.1 "), f"a response starts with {first[:80]!r}")
        return int(first.split()[1]), dict(line.split(": ", 1) for line in lines)

    async def answer_to(self, request: Request) -> Response:
        status, headers = await self.read_head()
        length = 0 if request.head.startswith(b"HEAD") else int(headers["Content-Length"])
        body = await self.reader.readexactly(length)
        self._ledger.certain[responses_series(request.route, status)] += 1

        complaint = f"{request.head[:80]!r} got {status} {body[:200]!r}"
        if status == 503 and request.records:
            require("Retry-After" in headers, complaint)
            request = request.refused(503, "overloaded")
        require(status == request.status, complaint)
        if request.code:
            require(json.loads(body)["code"] == request.code, complaint)
        if request.records:
            self._check_results(request, results_of(body))
        return Response(status, headers, body)

    def _check_results(self, request: Request, results: list[dict[str, Any]]) -> None:
        ids = [result.get("id") for result in results]
        require(ids == list(request.records), f"{request.head!r} got the results of {ids!s:.200}")
        for record, result in zip(request.records.values(), results, strict=True):
            verdict = result.get("verdict", "valid")
            if b"deadline_ms" in request.head and result.get("reason") == "deadline":
                right = verdict == "unprocessed"
            else:
                right = verdict == record.verdict and result.get("gt") == record.gt
            if not right:
                raise Fault(f"{{{record.members}}} is {record.verdict}, but got {result}")
            self._ledger.certain[records_series(request.route, verdict)] += 1

    def shut(self) -> None:
        """Tells the server that nothing more will come."""
        self._writer.write_eof()

    async def expect_end(self) -> None:
        surplus = await self.reader.read()
        require(not surplus, f"after the last answer came {surplus[:200]!r}")
        self.close()

    async def finish(self) -> None:
        self.shut()
        await self.expect_end()

    def close(self) -> None:
        self._writer.close()

    def reset(self) -> None:
        no_lingering = struct.pack("ii", 1, 0)
        client = self._writer.get_extra_info("socket")
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
        self._writer.transport.abort()
