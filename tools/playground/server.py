"""The playground's web server. `heddle serve` runs it with the program, the folder of JavaScript libraries and a port."""

import hmac
import json
import mimetypes
import secrets
import signal
import sys
import tempfile
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from catalogue import BadRequest, Catalogue
from jobs import Jobs

PAGE = Path(__file__).parent / "page"
LIBRARIES = (
    "codemirror/lib/codemirror.js",
    "codemirror/lib/codemirror.css",
    "codemirror/mode/clike/clike.js",
    "codemirror/mode/yaml/yaml.js",
    "codemirror/addon/edit/matchbrackets.js",
    "marked/marked.min.js",
)
LARGEST_REQUEST = 4 << 20
PAGE_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
# A report quotes the user's text, and so gets an origin of its own.
REPORT_POLICY = "sandbox allow-scripts; frame-ancestors 'self'"


class Server(ThreadingHTTPServer):
    def __init__(self, heddle: Path, libraries: Path, port: int, folder: Path) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.token = secrets.token_hex(16)
        self.hosts = {f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")}
        self.files = {name: libraries / name for name in LIBRARIES} | {path.name: path for path in PAGE.iterdir()}
        self.catalogue = Catalogue(heddle)
        self.jobs = Jobs(heddle, self.catalogue, folder)

    def is_token(self, text: str) -> bool:
        return hmac.compare_digest(text.encode(), self.token.encode())


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps the token out of the terminal's log."""

    def reply(self, status: HTTPStatus, body: bytes, kind: str = "text/plain", policy: str = PAGE_POLICY) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Referrer-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def refusal(self, token: str) -> str | None:
        host = self.headers.get("Host", "")
        if host not in self.server.hosts:
            return "This server answers only to its own address."
        if self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return "This server answers only its own page."
        if not self.server.is_token(token):
            return "Open the whole address that `heddle serve` printed, with its token."
        return None

    def body(self) -> dict[str, Any]:
        length = int(self.headers.get("Content-Length", "0"))
        if not 0 < length <= LARGEST_REQUEST or self.headers.get_content_type() != "application/json":
            raise BadRequest("a request must be JSON, of at most 4 MiB")
        request = json.loads(self.rfile.read(length))
        if not isinstance(request, dict):
            raise BadRequest("a request must be a JSON object")
        return request

    def answer_of(self, name: str, query: dict[str, str]) -> object:
        catalogue, jobs = self.server.catalogue, self.server.jobs
        match self.command, name:
            case "GET", "catalogue":
                return catalogue.summary()
            case "GET", "example":
                return catalogue.example(query.get("name", ""))
            case "GET", "keys":
                return catalogue.keys(query.get("gpu", ""))
            case "GET", "job":
                return jobs.state()
            case "POST", "run":
                return jobs.run(self.body())
            case "POST", "grade":
                return jobs.grade(self.body())
            case "POST", "stop":
                return jobs.stop()
        return None

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(address.query).items()}
        # The page has the token in its query, and all that it asks for has it as a folder.
        token, _, name = address.path[1:].partition("/")
        if refusal := self.refusal(token or query.get("token", "")):
            self.reply(HTTPStatus.FORBIDDEN, refusal.encode())
        elif not name:
            page = (PAGE / "index.html").read_text(encoding="utf-8").replace("{token}", self.server.token)
            self.reply(HTTPStatus.OK, page.encode(), "text/html")
        elif path := self.server.files.get(name):
            self.reply(HTTPStatus.OK, path.read_bytes(), mimetypes.types_map[path.suffix])
        elif report := self.server.jobs.reports.get(name):
            self.reply(HTTPStatus.OK, report, "text/html", REPORT_POLICY)
        else:
            try:
                answer = self.answer_of(name, query)
            except (ValueError, RecursionError) as error:
                self.reply(HTTPStatus.BAD_REQUEST, str(error).encode(errors="replace"))
                return
            status = HTTPStatus.NOT_FOUND if answer is None else HTTPStatus.OK
            self.reply(status, json.dumps(answer).encode(), "application/json")

    do_POST = do_GET


def main(heddle: str, libraries: str, port: str) -> None:
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="heddle-") as folder:
        try:
            server = Server(Path(heddle), Path(libraries), int(port), Path(folder))
        except OSError as error:
            print(
                f"heddle: cannot listen on port {port}: {error.strerror}; choose another with --port", file=sys.stderr
            )
            sys.exit(2)
        print(f"The playground is at http://127.0.0.1:{server.server_port}/?token={server.token}")
        print("Keep that address to yourself: it lets its holder run code as you. Ctrl-C ends it.", flush=True)
        try:
            server.serve_forever()
        finally:
            server.jobs.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
