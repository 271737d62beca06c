"""A webhook receiver on Python's standard library.

WEBHOOK_SECRET=whsec_... PORT=4000 python3 receiver.py
"""

import base64
import hashlib
import hmac
import json
import os
import re
import sqlite3
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = os.environ["WEBHOOK_SECRET"]
KEY = base64.b64decode(SECRET[6:] + "==") if SECRET.startswith("whsec_") else SECRET.encode()
INBOX = os.environ.get("INBOX", "inbox.sqlite")
TOLERANCE_SECONDS = 300
MAX_BODY_BYTES = 2 * 1024 * 1024


def is_authentic(headers, body: bytes) -> bool:
    timestamp = headers.get("webhook-timestamp", "")
    if not re.fullmatch(r"[0-9]{1,12}", timestamp) or abs(time.time() - int(timestamp)) > TOLERANCE_SECONDS:
        return False
    signed = f"{headers.get('webhook-id', '')}.{timestamp}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(KEY, signed, hashlib.sha256))
    # There are two signatures while the secret is being rotated.
    return any(hmac.compare_digest(expected, given.encode()) for given in headers.get("webhook-signature", "").split())


def run_sql(statement: str, *values) -> int:
    with closing(sqlite3.connect(INBOX)) as db, db:
        return db.execute(statement, values).rowcount


class Webhooks(BaseHTTPRequestHandler):
    def do_POST(self):
        length = self.headers.get("content-length", "0")
        if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
            return self.answer(413)
        body = self.rfile.read(int(length))
        if not is_authentic(self.headers, body):
            return self.answer(401)
        # Store it and answer. Another thread or process works through the table.
        event_id = json.loads(body)["id"]
        is_new = run_sql("INSERT OR IGNORE INTO inbox (id, body) VALUES (?, ?)", event_id, body)
        print(f"{'stored' if is_new else 'duplicate'} {event_id}\n", end="", flush=True)
        self.answer(204)

    def answer(self, status: int):
        self.send_response(status)
        self.end_headers()


if not KEY:
    raise SystemExit("WEBHOOK_SECRET is empty")
run_sql("CREATE TABLE IF NOT EXISTS inbox (id TEXT PRIMARY KEY, body BLOB NOT NULL, done INTEGER NOT NULL DEFAULT 0)")
server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", "4000"))), Webhooks)
print(f"listening on port {server.server_port}", flush=True)
server.serve_forever()
