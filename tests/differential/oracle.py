"""The peers, through the oracle of bench/peers. Points are compressed."""

import subprocess
from pathlib import Path

PEERS = Path(__file__).resolve().parents[2] / "bench/peers/run"
SUITES = [f"min-{size}-{kind}" for size in ("pk", "sig") for kind in ("pop", "basic", "aug")]

U = -0xD201000000010000
R = U**4 - U**2 + 1
P = (U - 1) ** 2 * R // 3 + U
G1_BYTES, G2_BYTES = 48, 96
COMPRESSED, INFINITY, SIGN = 0x80, 0x40, 0x20


def infinity(size: int) -> bytes:
    return bytes([COMPRESSED | INFINITY]) + bytes(size - 1)


def negated(point: bytes) -> bytes:
    return point if point[0] & INFINITY else bytes([point[0] ^ SIGN]) + point[1:]


def judge(suite: str, lines: list[str]) -> list[str]:
    command = [str(PEERS), "judge", "--scheme", suite, "--tell-malformed", "-"]
    return subprocess.check_output(command, input="\n".join(lines), text=True).split()


class Calculator:
    def __init__(self, suite: str) -> None:
        self._process = subprocess.Popen(
            [PEERS, "calculate", "--scheme", suite], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def close(self) -> None:
        self._process.communicate()

    def ask(self, command: str, *operands: bytes) -> bytes:
        """Empty if the peer refuses the operands. The oracle's calculator.rs has the commands."""
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(" ".join([command, *map(bytes.hex, operands)]).encode() + b"\n")
        self._process.stdin.flush()
        answer = self._process.stdout.readline()
        if not answer:
            raise OSError("the oracle has stopped")
        return bytes.fromhex(answer.decode())

    def key(self, secret: int) -> bytes:
        return self.ask("key", (secret % R).to_bytes(32, "big"))

    def sign(self, secret: int, message: bytes, dst: str = "") -> bytes:
        return self.ask("sign", (secret % R).to_bytes(32, "big"), message, dst.encode())

    def add(self, *points: bytes) -> bytes:
        """Empty if a point is off the curve."""
        return self.ask("add", *points)

    def multiple(self, point: bytes, scalar: int) -> bytes:
        """Also right outside the subgroup."""
        result = infinity(len(point))
        for bit in f"{scalar:b}":
            result = self.add(result, result, *([point] if bit == "1" else []))
        return result
