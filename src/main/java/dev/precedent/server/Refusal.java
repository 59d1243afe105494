package dev.precedent.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.StoreException;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.List;

/** A call's failure, as RFC 9457 has it. */
final class Refusal extends RuntimeException {
  final int status;
  private final transient List<Fault> faults;

  /**
   * The body of an error.
   *
   * @param type always {@code about:blank}: the status tells the kind
   * @param faults the lines of the knowledge that are to blame
   */
  record Details(
      String type,
      String title,
      int status,
      String detail,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fault> faults) {}

  Refusal(int status, String detail) {
    this(status, detail, List.of());
  }

  Refusal(int status, String detail, List<Fault> faults) {
    super(detail, null, false, false);
    this.status = status;
    this.faults = faults;
  }

  static Refusal of(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof Refusal refusal) {
      return refusal;
    } else if (failure instanceof InputException refused) {
      return new Refusal(
          switch (refused.kind()) {
            case INVALID -> 400;
            case MISSING -> 404;
            case CONFLICT -> 409;
            case ERASED -> 410;
            case KEY_REUSED -> 422;
            case OUTDATED -> 503;
          },
          message);
    } else if (failure instanceof RuleException failed) {
      return new Refusal(500, message, failed.faults());
    } else if (failure instanceof StoreException) {
      return new Refusal(
          503, "the store cannot be reached. Try again, with the same Idempotency-Key.");
    } else if (failure instanceof HttpResponseException unmatched) {
      return new Refusal(
          unmatched.getStatus(),
          "no such route, or not with this method. /openapi.json lists them.");
    }
    return new Refusal(500, "an unexpected failure. The server's log has its kind and place.");
  }

  /** The detail, without advice that only a program can follow. */
  String forPeople() {
    return String.valueOf(getMessage()).replace(", with the same Idempotency-Key", " in a moment");
  }

  void sendTo(Context context) {
    if (status == 401) {
      context.header("WWW-Authenticate", "Bearer");
    } else if (status == 429 || status == 503) {
      context.header("Retry-After", "1");
    }
    Gate.send(
        context,
        status,
        new Details(
            "about:blank",
            HttpStatus.forStatus(status).getMessage(),
            status,
            String.valueOf(getMessage()),
            faults));
  }
}
