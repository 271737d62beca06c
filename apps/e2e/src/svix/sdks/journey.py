import json, os, sys, time
from datetime import datetime, timedelta, timezone

from svix import api, models as m
from svix.api.errors.http_error import HttpError
from svix.api.errors.http_validation_error import HTTPValidationError
from svix.webhooks import Webhook

url, key, hook, app, secret = sys.argv[1:]
svix = api.Svix(key, api.SvixOptions(server_url=url))
endpoints, attempts = svix.endpoint, svix.message_attempt
is_v2 = hasattr(endpoints, "upsert")


def refusal(call):
    try:
        call()
    except (HttpError, HTTPValidationError) as error:
        return error.status_code


Webhook(secret).verify(os.environ["BODY"], {f"svix-{name}": os.environ[name.upper()] for name in ["id", "timestamp", "signature"]})
svix.health.get()

svix.application.create(m.ApplicationIn(name="Acme", uid=app))
svix.application.patch(app, m.ApplicationPatch(name="Renamed"))
svix.application.list()
svix.event_type.create(m.EventTypeIn(name=app, description="Paid", schemas={"1": {"type": "object", "examples": [{"n": 0}]}}))
svix.event_type.list(api.EventTypeListOptions(with_content=True))

types = {"event_types" if is_v2 else "filter_types": [app]}
endpoints.create(app, m.EndpointIn(url=hook, uid="main", secret=secret, channels=["eu"], headers={"x-one": "1"}, **types))
endpoints.patch(app, "main", m.EndpointPatch(channels=None))
endpoints.patch_headers(app, "main", m.EndpointHeadersPatchIn(headers={"x-two": "2"}, delete_headers=["x-one"]))
draft = m.EndpointTransformationPatch(code="function handler(webhook) { return webhook; }")
(endpoints.transformation.patch if is_v2 else endpoints.patch_transformation)(app, "main", draft)
transformation = (endpoints.transformation.get if is_v2 else endpoints.transformation_get)(app, "main")

message = m.MessageIn(event_type=app, event_id="inv-1", payload={"n": 1})
sent = svix.message.create(app, message)
for _ in range(600):
    if made := attempts.list_by_msg(app, "inv-1").data:
        break
    time.sleep(0.1)

since = datetime.now(timezone.utc) - timedelta(hours=1)
endpoints.get_stats(app, "main")
[endpoint] = endpoints.list(app).data
found = {
    "name": svix.application.get(app).name,
    "id": sent.id,
    "payload": svix.message.get(app, "inv-1", api.MessageGetOptions(with_content=True)).payload,
    "listed": [one.id for one in svix.message.list(app, api.MessageListOptions(event_types=[app, "other"], after=since)).data],
    "attempted": [one.id for one in attempts.list_attempted_messages(app, "main").data],
    "destinations": [one.uid for one in attempts.list_attempted_destinations(app, sent.id).data],
    "status": attempts.get(app, sent.id, made[0].id).response_status_code,
    "types": endpoint.event_types if is_v2 else endpoint.filter_types,
    "headers": endpoints.get_headers(app, "main").headers,
    "secret": endpoints.get_secret(app, "main").key,
    "transforms": transformation.enabled,
    "portal": svix.authentication.app_portal_access(app, m.AppPortalAccessIn()).url,
    "refusals": [
        refusal(lambda: endpoints.get(app, "other")),
        refusal(lambda: svix.message.create(app, message)),
        refusal(lambda: endpoints.create(app, m.EndpointIn(url="ftp://localhost"))),
    ],
    "example": endpoints.send_example(app, "main", m.EventExampleIn(event_type=app)).id,
}
attempts.resend(app, sent.id, "main")
endpoints.recover(app, "main", m.RecoverIn(since=since))
endpoints.replay_missing(app, "main", m.ReplayIn(since=since))
task = endpoints.bulk_replay(app, "main", m.BulkReplayIn(since=since, channel="none"))
svix.background_task.get(task.id)
print(json.dumps(found))
