import base64, hmac, time

# `body` is the request's raw bytes, as from Flask's request.get_data().
def verify(secret: str, headers, body: bytes) -> bool:
    event_id = headers.get("webhook-id", "")
    timestamp = headers.get("webhook-timestamp", "")
    if not timestamp.isdecimal() or abs(time.time() - float(timestamp)) > 300:
        return False

    key = base64.b64decode(secret[6:] + "==") if secret.startswith("whsec_") else secret.encode()
    mac = hmac.digest(key, f"{event_id}.{timestamp}.".encode() + body, "sha256")
    expected = b"v1," + base64.b64encode(mac)

    # There are two signatures while a secret is being rotated.
    signatures = headers.get("webhook-signature", "").encode().split()
    return any(hmac.compare_digest(given, expected) for given in signatures)
