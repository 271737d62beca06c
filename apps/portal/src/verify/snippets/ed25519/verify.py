import base64, time

# pip install cryptography
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

# `public_key` starts with whpk_. `body` is the request's raw bytes, as from Flask's request.get_data().
def verify(public_key: str, headers, body: bytes) -> bool:
    event_id = headers.get("webhook-id", "")
    timestamp = headers.get("webhook-timestamp", "")
    if not timestamp.isdecimal() or abs(time.time() - float(timestamp)) > 300:
        return False

    key = Ed25519PublicKey.from_public_bytes(base64.b64decode(public_key[5:]))
    signed = f"{event_id}.{timestamp}.".encode() + body

    # There are two signatures while a key is being rotated.
    for given in headers.get("webhook-signature", "").split()[:2]:
        try:
            if given.startswith("v1a,"):
                key.verify(base64.b64decode(given[4:]), signed)
                return True
        except (InvalidSignature, ValueError):
            pass
    return False
