package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"time"

	svix "github.com/svix/svix-webhooks/go"
	m "github.com/svix/svix-webhooks/go/models"
	"github.com/svix/svix-webhooks/go/utils"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func ref[T any](value T) *T { return &value }

func refusal[T any](_ T, err error) int {
	var refused *svix.Error
	if errors.As(err, &refused) {
		return refused.Status()
	}
	return 0
}

func main() {
	hook, app, secret := os.Args[3], os.Args[4], os.Args[5]
	client := must(svix.New(os.Args[2], &svix.SvixOptions{ServerUrl: must(url.Parse(os.Args[1]))}))
	ctx, endpoints, attempts := context.Background(), client.Endpoint, client.MessageAttempt

	headers := http.Header{"Svix-Id": {os.Getenv("ID")}, "Svix-Timestamp": {os.Getenv("TIMESTAMP")}, "Svix-Signature": {os.Getenv("SIGNATURE")}}
	check(must(svix.NewWebhook(secret)).Verify([]byte(os.Getenv("BODY")), headers))
	check(client.Health.Get(ctx))

	must(client.Application.Create(ctx, m.ApplicationIn{Name: "Acme", Uid: &app}, nil))
	must(client.Application.Patch(ctx, app, m.ApplicationPatch{Name: ref("Renamed")}))
	must(client.Application.List(ctx, nil))
	schemas := map[string]any{"1": map[string]any{"type": "object", "examples": []any{map[string]any{"n": 0}}}}
	must(client.EventType.Create(ctx, m.EventTypeIn{Name: app, Description: "Paid", Schemas: &schemas}, nil))
	must(client.EventType.List(ctx, &svix.EventTypeListOptions{WithContent: ref(true)}))

	wanted := m.EndpointIn{Url: hook, Uid: ref("main"), Secret: &secret, FilterTypes: []string{app}, Channels: []string{"eu"}, Headers: &map[string]string{"x-one": "1"}}
	must(endpoints.Create(ctx, app, wanted, nil))
	must(endpoints.Patch(ctx, app, "main", m.EndpointPatch{Channels: utils.NewNullableFromPtr[[]string](nil)}))
	check(endpoints.PatchHeaders(ctx, app, "main", m.EndpointHeadersPatchIn{Headers: map[string]string{"x-two": "2"}, DeleteHeaders: []string{"x-one"}}))
	check(endpoints.PatchTransformation(ctx, app, "main", m.EndpointTransformationPatch{Code: utils.NewNullable("function handler(webhook) { return webhook; }")}))

	message := m.MessageIn{EventType: app, EventId: ref("inv-1"), Payload: map[string]any{"n": 1}}
	id := must(client.Message.Create(ctx, app, message, nil)).Id
	var made []m.MessageAttemptOut
	for tries := 0; len(made) == 0 && tries < 600; tries++ {
		time.Sleep(100 * time.Millisecond)
		made = must(attempts.ListByMsg(ctx, app, "inv-1", nil)).Data
	}

	since := time.Now().Add(-time.Hour)
	must(endpoints.GetStats(ctx, app, "main", nil))
	found := map[string]any{
		"name":         must(client.Application.Get(ctx, app)).Name,
		"id":           id,
		"payload":      must(client.Message.Get(ctx, app, "inv-1", &svix.MessageGetOptions{WithContent: ref(true)})).Payload,
		"listed":       []string{must(client.Message.List(ctx, app, &svix.MessageListOptions{EventTypes: &[]string{app, "other"}, After: &since})).Data[0].Id},
		"attempted":    []string{must(attempts.ListAttemptedMessages(ctx, app, "main", nil)).Data[0].Id},
		"destinations": []*string{must(attempts.ListAttemptedDestinations(ctx, app, id, nil)).Data[0].Uid},
		"status":       must(attempts.Get(ctx, app, id, made[0].Id, nil)).ResponseStatusCode,
		"types":        must(endpoints.List(ctx, app, nil)).Data[0].FilterTypes,
		"headers":      must(endpoints.GetHeaders(ctx, app, "main")).Headers,
		"secret":       must(endpoints.GetSecret(ctx, app, "main")).Key,
		"transforms":   must(endpoints.TransformationGet(ctx, app, "main")).Enabled,
		"portal":       must(client.Authentication.AppPortalAccess(ctx, app, m.AppPortalAccessIn{}, nil)).Url,
		"refusals": []int{
			refusal(endpoints.Get(ctx, app, "other")),
			refusal(client.Message.Create(ctx, app, message, nil)),
			refusal(endpoints.Create(ctx, app, m.EndpointIn{Url: "ftp://localhost"}, nil)),
		},
		"example": must(endpoints.SendExample(ctx, app, "main", m.EventExampleIn{EventType: app}, nil)).Id,
	}
	must(attempts.Resend(ctx, app, id, "main", nil))
	must(endpoints.Recover(ctx, app, "main", m.RecoverIn{Since: since}, nil))
	must(endpoints.ReplayMissing(ctx, app, "main", m.ReplayIn{Since: since}, nil))
	task := must(endpoints.BulkReplay(ctx, app, "main", m.BulkReplayIn{Since: since, Channel: ref("none")}, nil))
	must(client.BackgroundTask.Get(ctx, task.Id))
	check(json.NewEncoder(os.Stdout).Encode(found))
}
