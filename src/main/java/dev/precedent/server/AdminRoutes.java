package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Job;
import dev.precedent.Jobs;
import dev.precedent.KnowledgeHistory;
import dev.precedent.Publisher;
import dev.precedent.Tokens;
import dev.precedent.Webhooks;
import dev.precedent.authoring.FileChange;
import dev.precedent.calls.Addresses;
import dev.precedent.learning.LearnOptions;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.RuleException;
import dev.precedent.model.access.Expiry;
import dev.precedent.model.access.Token;
import dev.precedent.model.access.Webhook;
import dev.precedent.model.history.Event;
import dev.precedent.model.history.KnowledgeUse;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls on knowledge, learning, tokens, webhooks, addresses and the audit log. */
final class AdminRoutes {
  /**
   * The published knowledge.
   *
   * @param folderDiffers the files in which this node's folder differs from it
   */
  record Published(
      String domain, KnowledgeUse published, List<String> folderDiffers, List<String> warnings) {}

  record Named(String name) {}

  static final List<Route> ALL =
      List.of(
          Route.of("GET /knowledge", Role.CALLER, "Tell which version is published.")
              .gives(Published.class, AdminRoutes::published),
          Route.of(
                  "POST /knowledge",
                  Role.ADMIN,
                  "Check, test and publish: this node's folder, a stored version, or the files that"
                      + " are sent.")
              .takes(Requests.Publication.class)
              .gives(KnowledgeUse.class, AdminRoutes::publish),
          Route.of(
                  "GET /knowledge/history",
                  Role.ADMIN,
                  "List the versions, oldest first. The current one is what this node's folder"
                      + " holds.")
              .lists(
                  KnowledgeHistory.Step.class, call -> call.service.authoring().history().list()),
          Route.of("GET /knowledge/diff", Role.ADMIN, "Show how two versions differ.")
              .query("from", "A number or a hash; the latest unless given.")
              .query("to", "Another; this node's folder unless given.")
              .lists(
                  FileChange.class,
                  call ->
                      call.service
                          .authoring()
                          .history()
                          .diff(call.query("from"), call.query("to"))),
          Route.of(
                  "POST /learning",
                  Role.ADMIN,
                  "Begin to learn from the published version. The result is published, unless it is"
                      + " a dry run.")
              .takes(Requests.Learning.class)
              .once()
              .status(202)
              .gives(Job.class, AdminRoutes::learn),
          Route.of("GET /learning/{id}", Role.ADMIN, "Tell how a learning stands.")
              .gives(Job.class, call -> call.service.jobs().get(call.id())),
          Route.of("GET /audit", Role.ADMIN, "Read who did what and when, oldest first.")
              .query("type", "Only the events whose type begins so; may be repeated.")
              .pages(
                  Event.class,
                  call ->
                      call.service
                          .events()
                          .after(call.after(), call.limit(), call.queries("type"))),
          Route.of("GET /tokens", Role.ADMIN, "List the tokens.")
              .lists(Token.class, call -> call.service.tokens().list()),
          Route.of("POST /tokens", Role.ADMIN, "Make a token. Its secret is shown this once.")
              .takes(Requests.NewToken.class)
              .gives(Tokens.Issued.class, AdminRoutes::newToken),
          Route.of(
                  "PUT /tokens/{id}/groups",
                  Role.ADMIN,
                  "Give the token of this name other groups.")
              .takes(Requests.Membership.class)
              .gives(
                  Token.class,
                  call ->
                      call.service
                          .tokens()
                          .regroup(
                              call.id(),
                              call.body(Requests.Membership.class).groups(),
                              call.token.name())),
          Route.of(
                  "DELETE /tokens/{id}",
                  Role.ADMIN,
                  "Revoke the token of this name, and release its claims.")
              .gives(
                  Tokens.Revoked.class,
                  call -> call.service.tokens().revokeAs(call.token, call.id())),
          Route.of(
                  "GET /webhooks", Role.ADMIN, "List the webhooks, and how their deliveries stand.")
              .lists(Webhook.class, call -> call.service.webhooks().list()),
          Route.of("POST /webhooks", Role.ADMIN, "Add a webhook. Its secret is shown this once.")
              .takes(Requests.NewWebhook.class)
              .gives(Webhooks.Added.class, AdminRoutes::newWebhook),
          Route.of("DELETE /webhooks/{id}", Role.ADMIN, "Remove the webhook of this name.")
              .gives(Named.class, AdminRoutes::removeWebhook),
          Route.of("GET /addresses", Role.ADMIN, "List where the calls of the process go.")
              .lists(Addresses.Address.class, call -> call.service.addresses().list()),
          Route.of("PUT /addresses/{id}", Role.ADMIN, "Set the address of the call of this name.")
              .takes(Requests.NewAddress.class)
              .gives(Addresses.Address.class, AdminRoutes::setAddress),
          Route.of(
                  "DELETE /addresses/{id}",
                  Role.ADMIN,
                  "Remove the address of the call of this name.")
              .gives(Named.class, AdminRoutes::removeAddress));

  private AdminRoutes() {}

  private static Published published(Call call) {
    Publisher publisher = call.service.publisher();
    List<String> warnings = call.reasoner().warnings();
    return new Published(
        call.service.name(),
        publisher.published().orElseThrow(),
        publisher.differences(),
        warnings);
  }

  private static KnowledgeUse publish(Call call) {
    Requests.Publication body = call.body(Requests.Publication.class);
    Map<String, byte[]> files = new HashMap<>();
    try {
      Requests.orNone(body.files())
          .forEach((path, text) -> files.put(path, Requests.orEmpty(text).getBytes(UTF_8)));
      Requests.orNone(body.base64Files())
          .forEach(
              (path, text) -> files.put(path, Base64.getDecoder().decode(Requests.orEmpty(text))));
    } catch (IllegalArgumentException e) {
      throw new InputException("a file under base64Files is not Base64.", e);
    }
    boolean sent = body.files() != null || body.base64Files() != null;
    if (sent && body.version() != null) {
      throw new InputException("give either a version or files, not both.");
    }
    Publisher publisher = call.service.publisher();
    String by = call.token.name();
    boolean overwrite = requireNonNullElse(body.overwrite(), false);
    try {
      return sent
          ? requireNonNullElse(body.replace(), false)
              ? publisher.replaceFiles(files, by, overwrite)
              : publisher.publishFiles(files, by, overwrite)
          : body.version() != null
              ? publisher.publishVersion(body.version(), by)
              : publisher.publish(by, overwrite);
    } catch (RuleException e) {
      throw new HttpError(422, "nothing was published. " + e.getMessage(), e.faults());
    }
  }

  private static Job learn(Call call) {
    Requests.Learning body = call.body(Requests.Learning.class);
    LearnOptions options =
        new LearnOptions(
            requireNonNullElse(body.seed(), LearnOptions.DEFAULT.seed()),
            Requests.orEmpty(body.byGroup()));
    Jobs jobs = call.service.jobs();
    return requireNonNullElse(body.dryRun(), false)
        ? jobs.previewLearning(options, call.caller())
        : jobs.learn(options, call.caller());
  }

  private static Tokens.Issued newToken(Call call) {
    Requests.NewToken body = call.body(Requests.NewToken.class);
    return call.service
        .tokens()
        .create(
            body.name(),
            body.role(),
            requireNonNullElse(body.groups(), List.of()),
            call.token.name(),
            Optional.ofNullable(body.expires()).map(Expiry::parse));
  }

  private static Webhooks.Added newWebhook(Call call) {
    Requests.NewWebhook body = call.body(Requests.NewWebhook.class);
    return call.service
        .webhooks()
        .add(
            body.name(),
            body.url(),
            requireNonNullElse(body.types(), List.of()),
            call.token.name());
  }

  private static Named removeWebhook(Call call) {
    call.service.webhooks().remove(call.id(), call.token.name());
    return new Named(call.id());
  }

  private static Addresses.Address setAddress(Call call) {
    Requests.NewAddress body = call.body(Requests.NewAddress.class);
    Map<String, String> headers = new HashMap<>(Requests.orNone(body.headers()));
    headers.replaceAll((name, value) -> Requests.orEmpty(value));
    return call.service.addresses().set(call.id(), body.url(), headers, call.token.name());
  }

  private static Named removeAddress(Call call) {
    call.service.addresses().remove(call.id(), call.token.name());
    return new Named(call.id());
  }
}
