# pip install -r requirements.txt; DATABASE_URL=postgres://... python order.py
import os
import uuid

import psycopg
from psycopg.types.json import Jsonb

customer = "acme"
order = {"id": "ord_python", "total_cents": 4200}

# The order and its webhook commit together at the end of the block, or neither does.
with psycopg.connect(os.environ["DATABASE_URL"]) as connection:
    connection.execute(
        "INSERT INTO orders (id, customer, total_cents) VALUES (%s, %s, %s)",
        (order["id"], customer, order["total_cents"]),
    )
    connection.execute(
        "INSERT INTO webhook_outbox (event_id, tenant_id, event_type, subject, payload) VALUES (%s, %s, %s, %s, %s)",
        (str(uuid.uuid4()), customer, "order.created", order["id"], Jsonb(order)),
    )
