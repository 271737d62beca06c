"""Makes records with Confluent's serializers, which register their schemas at the URL that is given.

Prints each record with the source that reads it and the event that it should become.
"""

import base64, json, os, sys, tempfile
from datetime import date, datetime, time, timezone
from decimal import Decimal
from uuid import UUID

import grpc_tools
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from google.protobuf import json_format
from google.type import money_pb2
from grpc_tools import protoc

registry = SchemaRegistryClient({"url": sys.argv[1]})
IN_HEADER = {"schema.id.serializer": header_schema_id_serializer}
BY_TOPIC = {"subject.name.strategy.type": "TOPIC"}
records = []


def record(name, source, value, event, key=None, headers=None):
    """`value` and `key` are each a serializer and what it is given."""
    headers = {header: text.encode() for header, text in (headers or {}).items()}
    written = {
        field: part[0](part[1], SerializationContext(name, field, headers))
        for field, part in [(MessageField.KEY, key), (MessageField.VALUE, value)]
        if part
    }
    text = lambda data: data and base64.b64encode(data).decode()
    records.append(
        {
            "name": name,
            "source": {"format": "raw", "tenant_id": "acme", "type": "paid", **source},
            "key": text(written.get(MessageField.KEY)),
            "value": text(written[MessageField.VALUE]),
            "headers": {header: text(data) for header, data in headers.items()},
            "event": event,
        }
    )


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def avro(schema, references=(), **settings):
    return AvroSerializer(registry, Schema(compact(schema), "AVRO", list(references)), conf={**BY_TOPIC, **settings})


def struct(name, **fields):
    return {"type": "record", "name": name, "fields": [{"name": field, "type": kind} for field, kind in fields.items()]}


def logical(kind, meaning, **more):
    return {"type": kind, "logicalType": meaning, **more}


def reference(name, schema, kind="AVRO", references=()):
    registry.register_schema(f"shared/{name}", Schema(compact(schema), kind, list(references)))
    return SchemaReference(name, f"shared/{name}", 1)


currency = reference("shop.Currency", {"type": "enum", "name": "shop.Currency", "symbols": ["USD", "EUR"]})
money = reference(
    "shop.Money",
    struct("shop.Money", amount=logical("bytes", "decimal", precision=30, scale=2), currency="shop.Currency"),
    references=[currency],
)
at = datetime(2026, 3, 1, 10, 0, 0, 123456, timezone.utc)
uuid = "0af76519-16cd-43dd-8448-eb211c80319c"
# Each field's type, its value, and its JSON.
fields = {
    "number": ("long", 9007199254740993, 9007199254740993),
    "least": ("long", -(2**63), -(2**63)),
    "note": (["null", "string"], 'caf\u00e9 "x"', 'caf\u00e9 "x"'),
    "nothing": (["null", "string"], None, None),
    "either": (["int", "long", "string"], 2**40, 2**40),
    "total": (
        ["null", "shop.Money"],
        {"amount": Decimal("-0.50"), "currency": "EUR"},
        {"amount": "-0.50", "currency": "EUR"},
    ),
    "fee": (
        logical("fixed", "decimal", name="Fee", size=12, precision=25, scale=3),
        Decimal("12345678901234567890.120"),
        "12345678901234567890.120",
    ),
    "day": (logical("int", "date"), date(1969, 12, 31), "1969-12-31"),
    "time": (logical("long", "time-micros"), time(10, 0, 0, 5), "10:00:00.000005"),
    "millis": (["null", logical("long", "timestamp-millis")], at, "2026-03-01T10:00:00.123Z"),
    "micros": (logical("long", "timestamp-micros"), at, "2026-03-01T10:00:00.123456Z"),
    "local": (logical("long", "local-timestamp-millis"), at.replace(tzinfo=None), "2026-03-01T10:00:00.123"),
    "uuid": (logical("string", "uuid"), UUID(uuid), uuid),
    "rate": ("float", 0.1, 0.1),
    "receipt": ("bytes", b"\xff\x00", "/wA="),
    "counts": ({"type": "array", "items": "int"}, [1, -2], [1, -2]),
    "labels": ({"type": "map", "values": "boolean"}, *[{"10": True, "2": False, "__proto__": True}] * 2),
}
kinds, values, plain = ({name: field[part] for name, field in fields.items()} for part in range(3))
order = struct("shop.Order", **kinds)
record(
    "avro",
    {"subject": {"key": True}},
    (avro(order, [money, currency]), values),
    {"subject": "o1", "data": compact(plain)},
    (avro({"type": "string"}), "o1"),
)

small = struct("shop.Small", n="long")
record(
    "avro-header",
    {"subject": {"key": "/n"}},
    (avro(small, **IN_HEADER), {"n": 0}),
    {"subject": "9007199254740993", "data": '{"n":0}'},
    (avro(small, **IN_HEADER), {"n": 9007199254740993}),
)

PAYLOAD = '{"id":9007199254740993,"p":1.10}'
envelope = {**struct("shop.outbox.Value", payload=small, tenant="string"), "connect.name": "shop.outbox.Value"}
for name, schema, value, data in [
    ("text", ["null", "string"], PAYLOAD, PAYLOAD),
    ("bytes", {"type": "bytes"}, PAYLOAD.encode(), PAYLOAD),
    ("expanded", small, {"n": 1}, '{"n":1}'),
    ("envelope", envelope, {"payload": {"n": 1}, "tenant": "acme"}, '{"n":1}'),
]:
    event = {"id": f"e-{name}", "subject": "o1", "data": data}
    record(
        f"debezium-{name}",
        {"format": "debezium"},
        (avro(schema), value),
        event,
        (avro({"type": "string"}), "o1"),
        {"id": event["id"]},
    )

party = reference("party.json", {"type": "object"}, "JSON")
schema = Schema(compact({"title": "Order", "properties": {"order": {"$ref": "party.json"}}}), "JSON", [party])
record(
    "json",
    {"data": {"field": "/order"}},
    (JSONSerializer(schema, registry, conf=BY_TOPIC), {"order": {"n": 9007199254740993}, "internal": 1}),
    {"data": '{"n":9007199254740993}'},
)

with tempfile.TemporaryDirectory() as compiled:
    includes = [
        os.path.dirname(os.path.abspath(__file__)),
        grpc_tools.__path__[0] + "/_proto",
        grpc_tools.__path__[0] + "/..",
    ]
    assert (
        protoc.main(
            ["protoc", *[f"-I{path}" for path in includes], f"--python_out={compiled}", "order.proto", "party.proto"]
        )
        == 0
    )
    sys.path.insert(0, compiled)
    from order_pb2 import Order, OrderKey


def protobuf(message, **settings):
    return ProtobufSerializer(type(message), registry, {**BY_TOPIC, **settings}), message


def standard_json(message):
    return compact(json_format.MessageToDict(message))


line = Order.Line(customer={"tenant_id": "acme"}, count=-3)
order = Order(
    customer={"tenant_id": "acme"},
    order_number=9007199254740993,
    largest=2**64 - 1,
    state=Order.PAID,
    paid_at=at,
    took={"seconds": 1, "nanos": 500_000_000},
    note={"value": ""},
    extra={"a": [1.5, None, "x"]},
    total=money_pb2.Money(currency_code="EUR", units=12),
    lines=[line],
    weights=[0.1, 1.5],
    rate=0.3,
    receipt=b"\xff\x00",
    discount=0,
    renamed="x",
    cash=False,
    labels={9007199254740993: "a"},
)
order.detail.Pack(line)
source = {"tenant_id": {"field": "/customer/tenantId"}, "subject": {"key": "/orderId"}}
for name, message, settings in [("protobuf", order, {}), ("protobuf-nested", line, IN_HEADER)]:
    record(
        name,
        source,
        protobuf(message, **settings),
        {"subject": "o1", "data": standard_json(message)},
        protobuf(OrderKey(order_id="o1")),
    )

print(json.dumps(records))
