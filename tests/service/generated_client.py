#!/usr/bin/env python3
"""Generates a client from a server's OpenAPI document, and calls every route with it.

Usage: generated_client.py PROGRAM. The exit status is 77 if the generator is not installed.
"""

import importlib
import importlib.util
import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

SKIPPED = 77
TOKEN = "open-sesame"


def generate(document: bytes, folder: Path) -> None:
    """Makes the package `generated`. The generator has no JSON Lines, and may miss nothing else."""
    (folder / "openapi.json").write_bytes(document)
    (folder / "config.yaml").write_text("post_hooks: []")
    options = "--path openapi.json --config config.yaml --meta none --output-path generated"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    said = subprocess.check_output(command, cwd=folder, stderr=subprocess.STDOUT, text=True)
    assert said.count("WARNING") == said.count("Unsupported content type application/x-nd"), said
    sys.path.insert(0, str(folder))


class Session:
    def __init__(self, program: str, url: str, document: dict[str, Any]) -> None:
        self._program = program
        self._document = document
        self._models = importlib.import_module("generated.models")
        self._client = importlib.import_module("generated").AuthenticatedClient(
            url, TOKEN, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
        )
        self._called: set[str] = set()

    def _call(self, operation: str, **arguments: Any) -> Any:
        module = importlib.import_module(f"generated.api.default.{operation}")
        self._called.add(operation.replace("_", ""))
        return module.sync(client=self._client, **arguments)

    def _sample(self, *options: str) -> dict[str, Any]:
        text = subprocess.check_output([self._program, "sample", "--count", "1", *options])
        return {name: value for name, value in json.loads(text).items() if name != "expect"}

    def _typed(self, model: str, fields: dict[str, Any]) -> Any:
        typed = getattr(self._models, model).from_dict(fields)
        assert not typed.additional_properties, f"{model} lacks {typed.additional_keys}"
        return typed

    def verify_every_scheme(self) -> None:
        schemas = self._document["components"]["schemas"]
        records = []
        for choice in schemas["Record"]["anyOf"]:
            model = choice["$ref"].rsplit("/", 1)[1]
            for scheme in schemas[model]["properties"]["scheme"]["enum"]:
                records.append(self._typed(model, self._sample("--scheme", scheme)))
        results = self._call("verify", body=records, scheme="any")
        assert [result.verdict for result in results] == ["valid"] * len(records), results
        assert self._call("verify", body=records[0]).verdict == "valid"
        assert self._call("verify", body=records[0], scheme="none").code == "bad_query"

    def pair(self) -> None:
        pairs = [self._sample("--curve", curve) for curve in ("bn254", "eta2-1223")]
        key = self._sample()["pubkey"]
        pairs += [{"curve": "bls12-381", "g1": point, "g2": None} for point in (key, "00")]
        results = self._call("pair", body=[self._typed("Pair", pair) for pair in pairs])
        lines = "\n".join(map(json.dumps, pairs[:3]))
        values = subprocess.check_output([self._program, "pair", "--json"], input=lines, text=True)
        assert [r.gt for r in results[:3]] == [json.loads(v)["gt"] for v in values.splitlines()]
        assert results[3].verdict == "malformed"

    def add_and_read_keys(self) -> None:
        keys = [self._sample("--seed", seed)["pubkey"] for seed in "12"]
        body = [keys[0], self._models.KeyType1(pubkey=keys[1])]
        assert [self._call("add_keys", body=body, first_index=0).added for _ in "12"] == [2, 0]
        assert self._call("read_keys").keys == keys

    def read_the_pages(self) -> None:
        assert self._call("info").keys == 2
        assert self._call("health") == "ok\n"
        assert self._call("ready") == "ready\n"
        assert self._call("openapi").to_dict() == self._document
        metrics = self._call("metrics")
        # A build may have none.
        assert "pairlane_keys 2" in metrics if isinstance(metrics, str) else metrics.status == 404

    def require_every_route_called(self) -> None:
        paths = self._document["paths"].values()
        described = {method["operationId"].lower() for path in paths for method in path.values()}
        assert self._called == described, self._called ^ described


def exercise(program: str, url: str, folder: Path) -> None:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(f"{url}/openapi.json") as response:
        document = response.read()
    generate(document, folder)
    session = Session(program, url, json.loads(document))
    session.verify_every_scheme()
    session.pair()
    session.add_and_read_keys()
    session.read_the_pages()
    session.require_every_route_called()


def main(program: str) -> int:
    if importlib.util.find_spec("openapi_python_client") is None:
        print(f"skipped: pip install -r {Path(__file__).with_name('requirements.txt')}")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name:
        table, token = Path(name, "keys"), Path(name, "token")
        token.write_text(TOKEN)
        subprocess.check_output([program, "keys", "create", table])
        options = ["--listen=127.0.0.1:0", f"--keys={table}", f"--token-file={token}"]
        command = [program, "serve", "--require-token", "--log-level=error", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                exercise(program, server.stdout.readline().split()[-1], Path(name))
            finally:
                server.terminate()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
