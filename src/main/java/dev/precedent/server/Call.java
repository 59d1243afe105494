package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.server.metrics.Metrics;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;

/** One call that was let in: who makes it, on which domain, and with what. */
final class Call {
  static final int PAGE = 100;

  /**
   * The bytes of a body; and of a file of cases or knowledge, which only an administrator sends.
   */
  static final int BODY_BYTES = 1 << 20;

  static final int FILE_BYTES = 32 << 20;

  final Service service;
  final Token token;
  final Metrics metrics;
  private final Route route;
  private final Context context;
  private final ReadAudit reads;

  Call(
      Route route,
      Context context,
      Service service,
      Token token,
      Metrics metrics,
      ReadAudit reads) {
    this.reads = reads;
    this.route = route;
    this.context = context;
    this.service = service;
    this.token = token;
    this.metrics = metrics;
    context
        .pathParamMap()
        .values()
        .forEach(value -> Limits.requireLabel("a name in the path", value));
    context
        .queryParamMap()
        .forEach(
            (name, values) -> {
              if (!route.query().containsKey(name)) {
                throw new InputException(
                    "no parameter "
                        + Spelling.quote(name)
                        + "."
                        + Spelling.suggest(name, route.query().keySet()));
              }
              values.forEach(value -> Limits.requireLabel(name, value));
            });
  }

  /** The header's draft standard puts the key in quotes, and most clients do not. */
  Caller caller() {
    String key = route.once() ? requireNonNullElse(context.header("Idempotency-Key"), "") : "";
    return Caller.holding(token, key.replaceFirst("^\"(.*)\"$", "$1"));
  }

  Reasoner reasoner() {
    return service.reasoner(caller());
  }

  /** Gives back what the reply shows, once the audit log has had it. */
  <T> T showing(T records) {
    reads.note(service, token, records);
    return records;
  }

  String id() {
    return context.pathParam("id");
  }

  /** The id, where that is a number. */
  long number() {
    if (!id().matches("\\d{1,18}")) {
      throw new HttpError(404, Spelling.quote(id()) + " is no number.");
    }
    return Long.parseLong(id());
  }

  /** Empty unless given. */
  String query(String name) {
    return requireNonNullElse(context.queryParam(name), "");
  }

  List<String> queries(String name) {
    return context.queryParams(name);
  }

  long after() {
    return number("after", 0);
  }

  int limit() {
    return (int) Math.min(Integer.MAX_VALUE, number("limit", PAGE));
  }

  <T> T body(Class<T> type) {
    // The domain's own limit takes a query, which a body that is within every limit is spared.
    long length = context.req().getContentLengthLong();
    int most =
        type == Requests.Publication.class
            ? FILE_BYTES
            : length >= 0 && length <= BODY_BYTES ? BODY_BYTES : bodyBytes(service);
    return Bodies.read(bytes(most), type);
  }

  /** A problem with a picture or a trace in it is as large as a file. */
  static int bodyBytes(Service service) {
    return service.reasoner(Caller.NOBODY).domain().vocabulary().given().stream()
            .anyMatch(each -> each.type() instanceof ContentType)
        ? FILE_BYTES
        : BODY_BYTES;
  }

  /** The most that the holder of a token may send to any address of a domain. */
  static int mostBytes(Service service, Token token) {
    return token.role() == Role.ADMIN ? FILE_BYTES : bodyBytes(service);
  }

  byte[] bytes(int most) {
    try {
      byte[] bytes = context.req().getInputStream().readNBytes(most + 1);
      if (bytes.length > most) {
        throw HttpError.tooLarge(most);
      }
      return bytes;
    } catch (IOException e) {
      throw new HttpError(400, "the body did not arrive in full.");
    }
  }

  private long number(String name, long usual) {
    String text = query(name);
    if (!text.matches("\\d{0,18}")) {
      throw new InputException(name + " must be a whole number, not " + Spelling.quote(text) + ".");
    }
    return text.isEmpty() ? usual : Long.parseLong(text);
  }
}
