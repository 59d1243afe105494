package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.Tokens;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.support.Background;
import dev.precedent.testing.Api;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Receiver;
import dev.precedent.testing.Waiting;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
  private static final String SMALL =
      "{'problem': {'flow': 100, 'head': 50, 'fluid': 'water', 'wear': 'low'}}";
  private static final String LARGE =
      "{'problem': {'flow': 400, 'head': 50, 'fluid': 'water', 'wear': 'low'}, 'businessKey':"
          + " 'order 7'}";
  private static final String RULE = "insert( new Review( \"Large\" ) );";

  @TempDir Path path;
  private final StringWriter log = new StringWriter();
  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private Folder folder;
  private Service service;

  @BeforeEach
  void makeADomainThatReviewsLargeMotors() {
    folder = Folder.pumps(path).rule("Large", "revise", "Solution( power > 75 )", RULE);
  }

  @AfterEach
  void stop() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  @Test
  void everyRouteIsInTheDocumentAndItsRepliesFitIt() {
    Api admin = start(ServerOptions.DEFAULT);
    JsonNode document = admin.call("GET /openapi.json").json();
    Set<String> tried = new TreeSet<>();
    Map<String, String> ids = new HashMap<>();
    Function<String, JsonNode> call =
        line -> {
          List<String> words = List.of(line.split(" ", 3));
          String body = words.size() > 2 ? words.get(2) : "";
          String template = words.get(1).replaceAll("\\?.*", "").replaceAll("<\\w+>", "{id}");
          String route =
              Pattern.compile("<(\\w+)>")
                  .matcher(words.get(1))
                  .replaceAll(name -> ids.getOrDefault(name.group(1), name.group(1)));
          Api.Reply reply = admin.call(words.get(0) + " " + route, body);
          JsonNode operation =
              document
                  .get("paths")
                  .get("/api/v1/domains/pumps/" + template)
                  .get(words.get(0).toLowerCase(Locale.ROOT));
          assertFits(
              document,
              operation.at("/responses/" + reply.status() + "/content/application~1json/schema"),
              reply.json(),
              line);
          if (body.startsWith("{")) {
            assertFits(
                document,
                operation.at("/requestBody/content/application~1json/schema"),
                Json.read(body.replace('\'', '"'), JsonNode.class),
                line);
          }
          tried.add(words.get(0) + " /" + template);
          return reply.json();
        };
    ids.put("family", "added-2");
    ids.put("asked", call.apply("POST decisions {'problem': {'wear': 'low'}}").get("id").asText());
    ids.put("large", call.apply("POST decisions " + LARGE).get("id").asText());
    ids.put("answered", call.apply("POST decisions/<asked>/answers " + SMALL).get("id").asText());
    """
    GET decisions?businessKey=order+7&status=needs-review
    GET reviews?limit=1
    POST decisions/<large>/claim
    DELETE decisions/<large>/claim
    POST decisions/<large>/review {'verdict': 'correct', 'solution': {'power': 99}, 'reason': 'Measured'}
    GET decisions/<large>
    GET decisions/<answered>/explanation?whyNot=Large
    GET decisions/<large>/replay
    POST decisions/<answered>/confirmation {'solution': {'seal': 'double'}}
    POST retrievals {'problem': {'flow': {'min': 1, 'max': 9}}, 'k': 2, 'where': 'power > 1'}
    GET events?type=review.
    POST cases {'problem': {'flow': 5}, 'solution': {'power': 1}}
    PATCH cases/<a> {'problem': {'head': null}, 'explanation': 'Why'}
    POST cases {'problem': {'flow': {'min': 400, 'max': 500}, 'fluid': 'acid'}, 'constraints': ['power == flow / 4', 'flow + head <= 450'], 'solution': {}}
    PATCH cases/<family> {'constraints': ['power == flow / 5', 'flow + head <= 450']}
    POST retrievals {'problem': {'flow': 480, 'head': 10}}
    POST decisions {'problem': {'flow': 480, 'head': 10, 'fluid': 'acid'}}
    GET cases/<a>
    GET cases
    DELETE cases/<b>
    GET cases/<b>/history
    POST cases/<b>/restoration
    POST decisions/<large>/supersession
    POST vocabulary/values {'attribute': 'fluid', 'value': 'brine'}
    POST imports?name=more.csv flow;power\r7,5;3\r7,5;3\r9;4\r200;50\r210;52\r300;70\r310;71\r20;6
    GET concepts?path=1
    GET novel-groups
    GET network
    POST network/fill {'least': 0.5}
    POST network/proposals {'count': 2}
    GET maintenance
    POST maintenance {'condense': 'competence'}
    POST maintenance {'apply': true}
    POST maintenance/undo
    POST erasures {'id': 'c'}
    POST tokens {'name': 'engine', 'role': 'caller'}
    PUT tokens/<engine>/groups {'groups': ['service']}
    PUT addresses/<erp> {'url': 'http://127.0.0.1:1/orders', 'headers': {'Authorization': 'Bearer x'}}
    GET addresses
    DELETE addresses/<erp>
    POST decisions/<large>/resumption
    GET tokens
    DELETE tokens/<engine>
    POST webhooks {'name': 'hook', 'url': 'http://127.0.0.1:1/never', 'types': ['review.expired']}
    GET webhooks
    DELETE webhooks/<hook>
    POST knowledge {'version': '1'}
    GET knowledge
    GET knowledge/history
    GET knowledge/diff?from=1
    GET audit
    """
        .replace('\r', '¶')
        .lines()
        .forEach(line -> assertThat(call.apply(line.replace('¶', '\n'))).isNotEmpty());
    ids.put("job", call.apply("POST learning {'seed': 2}").get("id").asText());
    Waiting.until(
        () -> call.apply("GET learning/<job>").get("status").asText(),
        status -> !status.equals("running"));

    for (String begin :
        List.of("imports flow,power\n8,8", "maintenance {'condense': 'ib2'}", "health")) {
      ids.put("job", call.apply("POST jobs/" + begin).get("id").asText());
      assertThat(
              Waiting.until(
                  () -> call.apply("GET jobs/<job>").get("status").asText(),
                  status -> !status.equals("running")))
          .isEqualTo("done");
    }
    assertThat(call.apply("DELETE jobs/<job>").at("/report/cases").asInt()).isPositive();
    assertThat(call.apply("GET jobs").get("items")).hasSize(4);
    for (int i = 0; i < 2; i++) {
      ids.put("job", call.apply("POST renewals {'reason': 'A try'}").get("id").asText());
      assertThat(
              Waiting.until(
                      () -> call.apply("GET jobs/<job>"),
                      job -> !job.get("status").asText().equals("running"))
                  .get("error")
                  .asText())
          .isEmpty();
      assertThat(
              call.apply(
                      i == 0 ? "POST renewals/<1>/rejection {}" : "POST renewals/<2>/approval {}")
                  .get("status")
                  .asText())
          .isEqualTo(i == 0 ? "rejected" : "published");
    }
"""
GET renewals
GET renewals/<2>
GET renewals/<2>/shadow
POST renewals/<2>/undoing {'reason': 'No better'}
GET monitoring?by=fluid
POST comparisons {'first': 'authored', 'second': 'bayes', 'problems': 2}
GET comparison-pairs
POST comparisons/<1>/choices {'place': 1, 'choice': 'neither'}
POST comparisons/<1>/closure
GET comparisons
GET runs
POST runs {'items': []}
"""
        .lines()
        .forEach(line -> assertThat(call.apply(line)).isNotEmpty());
    for (String file : List.of("report", "decision-export")) {
      assertThat(admin.call("GET " + file).type()).startsWith("text/");
      tried.add("GET /" + file);
    }
    String waiting =
        Bpmn.PLAIN.before("<receiveTask id='lab' name='lab'/> in>lab lab>out").toString();
    assertThat(
            call.apply(
                "POST knowledge {'base64Files': {'cycle.bpmn': '"
                    + Base64.getEncoder().encodeToString(waiting.getBytes(UTF_8))
                    + "'}}"))
        .isNotEmpty();
    ids.put(
        "waits",
        call.apply("POST decisions {'problem': {'flow': 400}, 'date': '2020-02-29'}")
            .get("id")
            .asText());
    assertThat(
            call.apply("POST decisions/<waits>/messages {'name': 'lab', 'findings': {'head': 50}}")
                .get("rules")
                .findValuesAsText("name"))
        .as("the files that were not sent are still published")
        .contains("Large");
    assertThat(call.apply("PATCH retention {'events': 900}")).isNotEmpty();
    assertThat(call.apply("GET retention"))
        .hasToString("{\"decisions\":0,\"events\":900,\"replies\":30}");

    assertThat(call.apply("GET retired-cases").has("items")).isTrue();

    // Naming needs a learned domain with a group; NoveltyTest has one.
    assertThat(admin.call("POST novel-groups/none/class", "{'name': 'new'}").status())
        .isEqualTo(404);
    tried.add("POST /novel-groups/{id}/class");
    // And this needs a domain with a subject; SubjectsTest has one.
    assertThat(admin.call("GET subjects/p").status()).isEqualTo(400);
    tried.add("GET /subjects/{id}");
    assertThat(tried)
        .containsExactlyInAnyOrderElementsOf(
            Route.all().stream().map(route -> route.method() + " " + route.path()).toList());
    assertThat(document.get("paths").valueStream().mapToInt(JsonNode::size).sum())
        .isEqualTo(tried.size() + 3);
    assertThat(document.at("/components/schemas/pumps.Problem/properties/fluid/anyOf/0/enum"))
        .hasToString("[\"water\",\"oil\",\"acid\"]");
    assertThat(Stream.of("/docs", "/assets/api.js", "/assets/swagger.js", "/assets/swagger.css"))
        .allMatch(page -> admin.call("GET " + page).status() == 200);
  }

  @Test
  void everyRouteNeedsATokenOfItsRoleAndARevokedOneIsNone() {
    Api admin = start(ServerOptions.DEFAULT);
    Map<Role, Api> clients =
        Map.of(Role.CALLER, token(admin, Role.CALLER), Role.REVIEWER, token(admin, Role.REVIEWER));

    for (Route route : Route.all()) {
      String call = route.method() + " " + route.path().substring(1).replace("{id}", "x");
      assertThat(admin.as("").call(call).status()).as(call).isEqualTo(401);
      clients.forEach(
          (role, client) ->
              assertThat(client.call(call).status() == 403)
                  .as(call)
                  .isEqualTo(!role.includes(route.role())));
    }

    assertThat(admin.as("").call("GET /api/v1/nothing").status()).isEqualTo(401);
    admin.call("DELETE tokens/caller").json();
    assertThat(clients.get(Role.CALLER).call("GET decisions").status()).isEqualTo(401);
    assertThat(Output.of("token", "list", path).out())
        .containsPattern("caller +caller +\\S+ \\S+ +\\d{4}")
        .doesNotContain(admin.token());
  }

  @Test
  void whatIsRefusedGetsItsStatusAndAProblemDocumentAndTheLogNoValue() {
    folder.rule("Throws", "adapt", "Problem( flow == 77.125, $h : head )", "double a = $h;");
    Api admin = start(ServerOptions.DEFAULT);
    String waiting = "decisions/" + admin.call("POST decisions", LARGE, "key").id();
    SoftAssertions softly = new SoftAssertions();

    Stream.of(
            "400 # POST decisions # {'problem': {'fluid': 'Zebedee'}} # fluid: no value",
            "400 # POST decisions # {'problem': {'flow': [1]}} # flow",
            "400 # POST decisions # {'problem': {'flow': 1e999}} # flow",
            "400 # POST decisions # {'problme': {}} # Did you mean \"problem\"?",
            "400 # POST decisions # {'problem': 3} # wrong type",
            "400 # POST decisions # {'problem': {'flow': 1, 'flow': 2}} # Duplicate",
            "400 # POST decisions # {'problem': {}} {} # one JSON object",
            "400 # POST decisions # Zebedee # not valid JSON",
            "400 # POST decisions #  # needs \"problem\"",
            "400 # POST decisions # {'problem': {}, 'businessKey': 'a\\u0000'} # control character",
            "400 # POST decisions # {'problem': " + "[".repeat(5000) + "} # nested",
            "413 # POST decisions # " + " ".repeat(1 << 20) + "{} # limit of 1 MB",
            "400 # POST retrievals # {'problem': {'flow': 1}, 'k': 1001} # from 1 to 1000",
            "400 # GET decisions?limit=0 #  # limit",
            "400 # GET decisions?businesskey=7 #  # Did you mean",
            "400 # GET events?type=token. #  # audit log",
            "400 # POST " + waiting + "/review # {'verdict': 'maybe'} # accept, correct, reject",
            "400 # POST "
                + waiting
                + "/review # {'verdict': 'accept', 'solution': {'power': 1}} # only the verdict"
                + " correct",
            "400 # POST webhooks # {'name': 'a', 'url': 'file:///a'} # https://",
            "400 # POST knowledge # {'files': {'domain.yaml': '', 'rules/../../a.drl': ''}} # no"
                + " path",
            "404 # GET decisions/none #  # no decision",
            "404 # GET cases/a%2Fb%25 #  # no case \"a/b%\"",
            "404 # GET /api/v1/domains/fans/decisions #  # no domain",
            "404 # GET nothing #  # no such route",
            "405 # PUT decisions #  # method",
            "409 # POST " + waiting + "/confirmation #  # waits for a review",
            "422 # POST knowledge # {'files': {'domain.yaml': 'format: 1'}} # domain.yaml:1",
            "500 # POST decisions # {'problem': {'flow': 77.125}} # rules/Throws.drl:6")
        .map(row -> List.of(row.split(" # ", -1)))
        .forEach(
            row -> {
              Api.Reply reply = admin.call(row.get(1), row.get(2));
              softly
                  .assertThat(reply.status() + " " + reply.type())
                  .as(row.get(1) + reply.text())
                  .isEqualTo(row.get(0) + " application/problem+json");
              softly
                  .assertThat(reply.status() == 0 ? "" : reply.body().get("detail").asText())
                  .contains(row.get(3));
            });

    softly.assertAll();
    assertThat(admin.call("POST decisions", SMALL, "key").status()).isEqualTo(422);
    assertThat(admin.all("decisions")).hasSize(1);
    assertThat(log.toString())
        .contains("rules/Throws.drl:6")
        .doesNotContain("Zebedee", "77.125", "order 7", admin.token());
    assertThat(log.toString().lines())
        .allMatch(line -> Json.read(line, JsonNode.class).has("level"));
  }

  @Test
  void aReviewGoesFromItsEventToTheSignedEventOfItsVerdict() throws Exception {
    Receiver receiver = new Receiver();
    open.push(receiver);
    Api admin = start(ServerOptions.DEFAULT);
    Api reviewer = token(admin, Role.REVIEWER);
    String secret =
        admin
            .call(
                "POST webhooks",
                "{'name': 'engine', 'url': '" + receiver.url() + "', 'types': ['review.']}")
            .json()
            .get("secret")
            .asText();
    receiver.refusals.set(1);
    Api.Reply first = admin.call("POST decisions", LARGE, "once");
    String route = "POST decisions/" + first.id();

    reviewer.call(route + "/claim").json();
    assertThat(
            Stream.of("/claim", "/review")
                .map(
                    step ->
                        admin
                            .call(
                                route + step, step.equals("/claim") ? "" : "{'verdict': 'reject'}")
                            .status()))
        .containsOnly(409);
    Api.Reply verdict =
        reviewer.call(
            route + "/review",
            "{'verdict': 'correct', 'solution': {'power': 99}, 'reason': 'Measured'}",
            "v");

    assertThat(verdict.json().at("/outcomes/0").toString())
        .contains("\"by\":\"reviewer\"", "\"reason\":\"Measured\"");
    assertThat(
            reviewer.call(
                route + "/review",
                "{'reason': 'Measured', 'solution': {'power': 99}, 'verdict': 'correct'}",
                "v"))
        .isEqualTo(verdict);
    assertThat(reviewer.call(route + "/review", "{'verdict': 'accept'}").status()).isEqualTo(409);
    assertThat(admin.call("POST decisions", LARGE, "\"once\"")).isEqualTo(first);
    Waiting.until(receiver.taken::size, count -> count == 3);
    assertThat(receiver.taken)
        .map(
            each ->
                each.event().get("type").asText() + " " + each.event().get("businessKey").asText())
        .containsExactly(
            "review.requested order 7", "review.claimed order 7", "review.corrected order 7");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(
        new SecretKeySpec(
            Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
    assertThat(receiver.taken)
        .allMatch(
            each ->
                each.signature()
                    .equals(
                        "v1,"
                            + Base64.getEncoder()
                                .encodeToString(
                                    mac.doFinal(
                                        (each.id() + "." + each.timestamp() + "." + each.body())
                                            .getBytes(UTF_8)))));
    assertThat(admin.call("GET /metrics").text())
        .contains(
            "precedent_webhook_deliveries_total{domain=\"pumps\",outcome=\"failed\"} 1.0",
            "precedent_reviews_waiting{domain=\"pumps\"} 0.0",
            "precedent_requests_seconds_count{domain=\"pumps\",method=\"POST\",route=\"/decisions/{id}/review\",status=\"409\"}"
                + " 2");
    assertThat(Output.of("audit", path).out())
        .startsWith("id,at,type,by,")
        .contains(",review.corrected,reviewer," + first.id() + ",order 7,,solved\n");
  }

  @Test
  void publishingSwitchesEveryNodeAtOnceAndABadVersionNone() {
    Api one = start(ServerOptions.DEFAULT);
    JsonNode waiting = one.call("POST decisions", LARGE).json();
    folder
        .rule("Large", "revise", "Solution( power > 500 )", RULE)
        .rule("None", "retain", "", "insert( new Discard( \"no\" ) );");
    Api other = start(ServerOptions.DEFAULT).as(one.token());
    assertThat(log.toString()).contains("the folder differs", "rules/None.drl");
    folder.with("tests/a.yaml", "problem: {flow: 400, head: 50}\nexpect: {status: needs-review}");

    assertThat(one.call("POST knowledge").body().at("/faults/0/file").asText())
        .isEqualTo("tests/a.yaml");
    assertThat(other.call("POST decisions", LARGE).json().get("knowledge"))
        .isEqualTo(waiting.get("knowledge"));
    folder.with("tests/a.yaml", "problem: {flow: 400, head: 50}\nexpect: {status: solved}");
    assertThat(Output.of("publish", path).status()).isZero();

    assertThat(
            Stream.of(one, other)
                .map(node -> node.call("POST decisions", LARGE).json().get("status").asText()))
        .containsOnly("solved");
    assertThat(
            other
                .call(
                    "POST decisions/" + waiting.get("id").asText() + "/review",
                    "{'verdict': 'accept'}")
                .json()
                .at("/outcomes/0/retained"))
        .isEqualTo(waiting.get("id"));
    one.call("POST knowledge", "{'version': '" + waiting.get("knowledge").asText() + "'}").json();
    assertThat(other.call("POST decisions", LARGE).json().get("status").asText())
        .isEqualTo("needs-review");
  }

  @Test
  void aWatchPublishesWhatIsSoundAndTheServerFiresTimers() {
    Api admin = start(new ServerOptions("127.0.0.1", 0, true, 8, false, AccessOptions.DEFAULT));
    folder.with("rules/Large.drl", "junk");
    Waiting.until(log::toString, text -> text.contains("not published"));
    assertThat(admin.call("POST decisions", LARGE).json().get("status").asText())
        .isEqualTo("needs-review");

    folder
        .with("domain.yaml", Folder.PUMPS + "revise: {deadline: 1 s}")
        .rule("Large", "revise", "Solution( power > 1 )", RULE);
    Waiting.until(() -> admin.call("GET knowledge").json().get("folderDiffers"), JsonNode::isEmpty);
    String id = admin.call("POST decisions", SMALL).id();

    assertThat(
            Waiting.until(
                () -> admin.all("events?type=review.escalated"), events -> !events.isEmpty()))
        .map(event -> event.get("decision").asText())
        .containsExactly(id);
  }

  @Test
  void aFullNodeRefusesAtOnceAndAStoppingOneLetsItsCallsEnd() throws Exception {
    String gate = path.resolve("go").toString();
    folder
        .with("domain.yaml", Folder.PUMPS + "rules: {timeLimit: 600}")
        .rule(
            "Waits",
            "adapt",
            "Problem()",
            "new java.io.File( \"%s.in\" ).createNewFile(); while ( !new java.io.File( \"%1$s\" ).exists() ) Thread.sleep( 10 );"
                .formatted(gate));
    Api admin = start(new ServerOptions("127.0.0.1", 0, false, 1, false, AccessOptions.DEFAULT));
    Background<Api.Reply> slow = Background.start(() -> admin.call("POST decisions", SMALL));
    Waiting.until(() -> Path.of(gate + ".in"), Files::exists);

    assertThat(admin.call("GET decisions").status()).isEqualTo(429);
    Server server = (Server) open.pop();
    Thread stopping = new Thread(server::close);
    stopping.start();
    Waiting.until(() -> admin.call("GET /health").status(), status -> status == 503);
    Files.createFile(Path.of(gate));
    stopping.join();

    assertThat(service.reasoner(Caller.NOBODY).decisions().latest(1).get(0).id())
        .isEqualTo(slow.get().id());
  }

  @Test
  void whatAJobLearnsIsPublishedAndOutlivesAnErasure() {
    folder.with(
        "cases.csv",
        IntStream.range(0, 60)
            .mapToObj(
                i -> "%d,%d,%s%n".formatted(i * 8, i * 37 % 200, i < 30 ? "single" : "double"))
            .collect(joining("", "flow,head,seal\n", "")));
    Api admin = start(ServerOptions.DEFAULT);
    String job = admin.call("POST learning", "", "learn").id();
    assertThat(admin.call("POST learning", "", "learn").id()).isEqualTo(job);

    JsonNode done =
        Waiting.until(
            () -> admin.call("GET learning/" + job).json(),
            state -> !state.get("status").asText().equals("running"));
    JsonNode learned = admin.call("POST decisions", SMALL).json();

    assertThat(learned.get("knowledge")).as(done.toString()).isEqualTo(done.get("version"));
    assertThat(admin.call("GET knowledge").json().get("folderDiffers")).isEmpty();
    Folder copy = new Folder(path.resolve("copy")).copyOf(path.resolve("learned"));
    assertThat(
            admin.call("POST erasures", "{'id': 'case-60'}").json().get("learnedKept").asBoolean())
        .isTrue();
    assertThat(path.resolve("learned/learned.yaml")).content().contains("erased: ");
    assertThat(admin.call("POST decisions", SMALL).json().get("calibrated").asBoolean()).isTrue();
    assertThat(
            admin
                .call("GET decisions/" + learned.get("id").asText() + "/replay")
                .json()
                .get("notes")
                .toString())
        .contains("was dropped");
    new Folder(path.resolve("learned")).copyOf(copy.path());
    assertThat(admin.call("POST knowledge").text()).contains("has since been erased");
    Waiting.until(
        () -> admin.call("GET audit?type=knowledge.published").json().get("items").size(),
        count -> count == 4);
  }

  @Test
  void onlyAReviewerWhoSaysSoAddsAClass() {
    Api admin = start(ServerOptions.DEFAULT);
    String route = "POST decisions/" + admin.call("POST decisions", SMALL).id() + "/confirmation";
    String adding = "{'solution': {'seal': 'triple'}, 'newClass': true}";
    assertThat(admin.call(route, "{'solution': {'seal': 'triple'}}").text())
        .contains("no value", "newClass");
    assertThat(token(admin, Role.CALLER).call(route, adding).status()).isEqualTo(403);
    assertThat(
            token(admin, Role.REVIEWER)
                .call(route, adding)
                .json()
                .at("/outcomes/0/solution/seal")
                .asText())
        .isEqualTo("triple");
    assertThat(admin.call("POST decisions", SMALL).json().at("/solution/seal").asText())
        .isEqualTo("triple");
  }

  @Test
  void anImportIsPreviewedMergedAndOverruledByItsParameters() {
    Api admin = start(ServerOptions.DEFAULT);
    String file =
        "id,flow,head,wear,fluid,power,seal\n"
            + "a,100,50,low,water,44,single\n"
            + "d,fast,1,low,oil,1,single\n";
    String route = "POST imports?name=month.csv&skipBadRows=true&";
    Supplier<Double> power =
        () -> admin.call("GET cases/a").json().at("/solution/power").asDouble();
    JsonNode preview = admin.call(route + "update=true&dryRun=true", file).json();
    assertThat(preview.get("updated").asInt()).isEqualTo(1);
    assertThat(preview.get("refusedRows").asText()).contains("fast");
    assertThat(power.get()).isEqualTo(40);
    admin.call("PATCH cases/a", "{'solution': {'power': 42}}").json();
    assertThat(admin.call(route + "update=true", file).json().get("conflicts")).hasSize(1);
    assertThat(power.get()).isEqualTo(42);
    admin.call(route + "overwrite=true", file).json();
    assertThat(power.get()).isEqualTo(44);
  }

  private Api start(ServerOptions options) {
    service = Service.open(path);
    open.push(service);
    Server server = new Server(List.of(service), options.onPort(0), new PrintWriter(log));
    open.push(server);
    String secret = Tokens.newSecret();
    service.tokens().begin(secret);
    return new Api(server.address(), "pumps", secret);
  }

  private static Api token(Api admin, Role role) {
    return admin.as(
        admin
            .call("POST tokens", "{'name': '%s', 'role': '%1$s'}".formatted(role))
            .json()
            .get("token")
            .asText());
  }

  private static void assertFits(JsonNode document, JsonNode schema, JsonNode value, String line) {
    ObjectNode whole = schema.deepCopy();
    whole.set("components", document.get("components"));
    assertThat(
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(whole)
                .validate(value))
        .as(line)
        .isEmpty();
  }
}
