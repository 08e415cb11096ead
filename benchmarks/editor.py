#!/usr/bin/env python3
"""Times the language server from a key to its diagnostics, beside a command that checks the same domain."""

import argparse
import json
import shlex
import subprocess
import time
from pathlib import Path
from statistics import median

from common import SKUA, run, table

KEYS = 20


def seconds_for_each_key(domain: Path) -> list[float]:
    """The first is that of opening the file."""
    text = domain.read_text()
    with subprocess.Popen([SKUA, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def exchange(message: dict[str, object], awaited: str) -> float:
            assert server.stdin and server.stdout
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            start = time.perf_counter()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()
            while awaited.encode() not in server.stdout.read(int(server.stdout.readline().partition(b":")[2]) + 2):
                pass
            return time.perf_counter() - start

        exchange({"id": 0, "method": "initialize", "params": {}}, "capabilities")
        times = []
        for version in range(KEYS + 1):
            file = {"uri": domain.resolve().as_uri(), "version": version, "text": text}
            change = {"textDocument": file, "contentChanges": [{"text": text + " " * version}]}
            method = "textDocument/didChange" if version else "textDocument/didOpen"
            times.append(exchange({"method": method, "params": change}, f'"version":{version},'))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="+", type=Path)
    parser.add_argument("--peer", default=f"{shlex.quote(str(SKUA))} check", help="a command that takes the domain after it")
    arguments = parser.parse_args()
    rows = []
    for domain in arguments.domains:
        opening, *keys = seconds_for_each_key(domain)
        peer = median(run([*shlex.split(arguments.peer), domain]).seconds for _ in range(5))
        milliseconds = [f"{1000 * each:.0f}" for each in (opening, median(keys), max(keys), peer)]
        rows.append((domain.name, domain.stat().st_size // 1000, *milliseconds, f"{peer / median(keys):.1f}"))
    print(table([("Domain", "kB", "Opening, ms", "A key: median ms", "A key: longest ms", "Peer, ms", "Times as fast"), *rows]))


if __name__ == "__main__":
    main()
