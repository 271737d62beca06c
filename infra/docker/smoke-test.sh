#!/usr/bin/env bash
# Starts docker-compose.yml under a project name of its own, follows one webhook through it, and removes it.
# Needs Docker, curl and jq, and the stack's ports free.
set -euo pipefail
cd "$(dirname "$0")/../.."
export COMPOSE_PROJECT_NAME=surehook-smoke-test SUREHOOK_EGRESS_ALLOW=127.0.0.1/32

finish() {
  if (($? != 0)); then docker compose logs --tail 60; fi
  docker compose down --volumes
}
trap finish EXIT

# Repeats a GET until its answer passes a jq test.
await() {
  local test=$1
  shift
  for _ in {1..60}; do
    if curl -fsS --get "$@" | jq -e "$test" >/dev/null; then return; fi
    sleep 2
  done
  echo "Never true: $test" >&2
  return 1
}

docker compose up --detach --wait --scale delivery=4
docker compose exec -T control surehook doctor
key=(-H "Authorization: Bearer $(docker compose exec -T control cat /secrets/admin_key)")
api=http://127.0.0.1:8080
grafana=http://127.0.0.1:3000

# The receiver is the worker's own port, which answers 404: an attempt that needs no other server.
curl -fsS "${key[@]}" $api/v1/endpoints -d '{"tenant_id":"smoke","url":"http://127.0.0.1:8080/hook"}' >/dev/null
curl -fsS "${key[@]}" $api/v1/events -d '{"tenant_id":"smoke","id":"evt_smoke","type":"smoke.tested","data":{}}'
await '.data[0].last_status_code == 404' "${key[@]}" "$api/v1/deliveries?tenant_id=smoke"
curl -fsS $api/portal/ >/dev/null

await '.data.result[0].value[1] == "10"' $grafana/api/datasources/proxy/uid/prometheus/api/v1/query \
  --data-urlencode 'query=sum(surehook:ready_copies)'
await '.traces | length == 1' $grafana/api/datasources/proxy/uid/tempo/api/search \
  --data-urlencode 'q={ span.surehook.event.id = "evt_smoke" }'
await 'length == 4' "$grafana/api/search?tag=surehook"
