"""A small client of the Language Server Protocol. In the texts that it opens, `|` marks the cursor."""

import json
import subprocess

from common import command


def position(text, offset):
    before = text[:offset]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def offset(text, place):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: place["line"]])
    return start + len(lines[place["line"]].encode("utf-16-le")[: 2 * place["character"]].decode("utf-16-le"))


def covered(text, span):
    return text[offset(text, span["start"]) : offset(text, span["end"])]


def edited(text, edits):
    for start, end, new in sorted(
        ((offset(text, edit["range"]["start"]), offset(text, edit["range"]["end"]), edit["newText"]) for edit in edits), reverse=True
    ):
        text = text[:start] + new + text[end:]
    return text


class Editor:
    def __init__(self, folder, program=None, **options):
        self.folder = folder
        self.process = subprocess.Popen(program or command("lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts = {}
        self.cursors = {}
        self.diagnostics = {}
        self.count = 0
        self.request("initialize", rootUri=self.uri(""), capabilities={}, initializationOptions=options)

    def close(self):
        self.process.kill()
        self.process.communicate()

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, **params):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def receive(self):
        length = int(self.process.stdout.readline().partition(b":")[2])
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(length))
        assert message.get("method") != "window/logMessage", message
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def response(self, method, **params):
        self.count += 1
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}).encode())
        while (message := self.receive()).get("id") != self.count:
            pass
        return message

    def request(self, method, **params):
        message = self.response(method, **params)
        assert "error" not in message, message
        return message["result"]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, marked):
        self.count += 1
        text = marked.replace("|", "")
        file = {"uri": self.uri(name), "version": self.count}
        if name in self.texts:
            self.notify("textDocument/didChange", textDocument=file, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**file, "languageId": "pddl", "text": text})
        self.texts[name] = text
        self.cursors[name] = position(text, max(marked.find("|"), 0))

    def place(self, name):
        return {"textDocument": {"uri": self.uri(name)}, "position": self.cursors[name]}

    def ask(self, method, name, marked, **params):
        self.type(name, marked)
        return self.request("textDocument/" + method, **self.place(name), **params)

    def wait_for(self, name, words):
        """The diagnostic with these words. If none comes, the test's own time limit ends the wait."""
        while True:
            for diagnostic in self.diagnostics.get(self.uri(name), []):
                if words in diagnostic["message"]:
                    return {**diagnostic, "text": covered(self.texts[name], diagnostic["range"])}
            self.receive()
