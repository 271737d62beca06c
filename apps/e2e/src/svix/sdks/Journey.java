import com.fasterxml.jackson.databind.ObjectMapper;
import com.svix.Svix;
import com.svix.SvixOptions;
import com.svix.Webhook;
import com.svix.api.MessageGetOptions;
import com.svix.api.MessageListOptions;
import com.svix.exceptions.ApiException;
import com.svix.models.*;
import java.net.URI;
import java.time.OffsetDateTime;
import java.util.*;
import java.util.concurrent.Callable;

public class Journey {
  static int refusal(Callable<?> call) throws Exception {
    try {
      call.call();
      return 0;
    } catch (ApiException refused) {
      return refused.getCode();
    }
  }

  public static void main(String[] args) throws Exception {
    String hook = args[2], app = args[3], secret = args[4];
    var options = new SvixOptions();
    options.setServerUrl(args[0]);
    var svix = new Svix(args[1], options);
    var endpoints = svix.getEndpoint();
    var attempts = svix.getMessageAttempt();
    var messages = svix.getMessage();

    var headers = new HashMap<String, List<String>>();
    for (var name : List.of("id", "timestamp", "signature")) headers.put("svix-" + name, List.of(System.getenv(name.toUpperCase())));
    new Webhook(secret).verify(System.getenv("BODY"), headers);

    svix.getApplication().create(new ApplicationIn().name("Acme").uid(app));
    svix.getApplication().patch(app, new ApplicationPatch().name("Renamed"));
    svix.getApplication().list();
    var schemas = Map.of("1", Map.of("type", "object", "examples", List.of(Map.of("n", 0))));
    svix.getEventType().create(new EventTypeIn().name(app).description("Paid").schemas(schemas));
    svix.getEventType().list();

    endpoints.create(app, new EndpointIn().url(URI.create(hook)).uid("main").secret(secret).filterTypes(Set.of(app)).channels(Set.of("eu")).headers(Map.of("x-one", "1")));
    endpoints.patch(app, "main", new EndpointPatch().channels(null));
    endpoints.patchHeaders(app, "main", new EndpointHeadersPatchIn().headers(Map.of("x-two", "2")).deleteHeaders(List.of("x-one")));
    endpoints.patchTransformation(app, "main", new EndpointTransformationPatch().code("function handler(webhook) { return webhook; }"));

    Callable<MessageOut> send = () -> messages.create(app, new MessageIn().eventType(app).eventId("inv-1").payload("{\"n\":1}"));
    var id = send.call().getId();
    List<MessageAttemptOut> made = List.of();
    for (int tries = 0; made.isEmpty() && tries < 600; tries++) {
      Thread.sleep(100);
      made = attempts.listByMsg(app, "inv-1").getData();
    }

    var since = OffsetDateTime.now().minusHours(1);
    var withContent = new MessageGetOptions();
    withContent.setWithContent(true);
    var filters = new MessageListOptions();
    filters.setEventTypes(Set.of(app, "other"));
    filters.setAfter(since);
    endpoints.getStats(app, "main");
    var found = new HashMap<String, Object>();
    found.put("name", svix.getApplication().get(app).getName());
    found.put("id", id);
    found.put("payload", messages.get(app, "inv-1", withContent).getPayload());
    found.put("listed", messages.list(app, filters).getData().stream().map(MessageOut::getId).toList());
    found.put("attempted", attempts.listAttemptedMessages(app, "main").getData().stream().map(EndpointMessageOut::getId).toList());
    found.put("destinations", attempts.listAttemptedDestinations(app, id).getData().stream().map(MessageEndpointOut::getUid).toList());
    found.put("status", attempts.get(app, id, made.get(0).getId()).getResponseStatusCode());
    found.put("types", endpoints.list(app).getData().get(0).getFilterTypes());
    found.put("headers", endpoints.getHeaders(app, "main").getHeaders());
    found.put("secret", endpoints.getSecret(app, "main").getKey());
    found.put("transforms", endpoints.transformationGet(app, "main").getEnabled());
    found.put("portal", svix.getAuthentication().appPortalAccess(app, new AppPortalAccessIn()).getUrl());
    found.put("refusals", List.of(
        refusal(() -> endpoints.get(app, "other")),
        refusal(send),
        refusal(() -> endpoints.create(app, new EndpointIn().url(URI.create("ftp://localhost"))))));
    found.put("example", endpoints.sendExample(app, "main", new EventExampleIn().eventType(app)).getId());
    endpoints.recover(app, "main", new RecoverIn().since(since));
    endpoints.replayMissing(app, "main", new ReplayIn().since(since));
    // This stands in for `resend`, which fails inside the SDK before it sends anything.
    svix.getBackgroundTask().get(endpoints.bulkReplay(app, "main", new BulkReplayIn().since(since)).getId());
    System.out.println(new ObjectMapper().writeValueAsString(found));
    // The SDK's connections would keep the program alive for a minute.
    System.exit(0);
  }
}
