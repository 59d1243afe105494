package dev.precedent.server;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.RuleException;
import dev.precedent.model.StoreException;
import dev.precedent.model.access.RoleException;
import dev.precedent.workbench.PageAdvice;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.stream.Stream;

/** A call's failure, as RFC 9457 has it. */
final class HttpError extends RuntimeException {
  final int status;
  private final transient List<Fault> faults;
  private final transient List<Remedy> remedies;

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

  HttpError(int status, String detail) {
    this(status, detail, List.of());
  }

  HttpError(int status, String detail, List<Fault> faults) {
    this(status, detail, faults, List.of());
  }

  private HttpError(int status, String detail, List<Fault> faults, List<Remedy> remedies) {
    super(detail, null, false, false);
    this.remedies = remedies;
    this.status = status;
    this.faults = faults;
  }

  static HttpError tooLarge(int limit) {
    return new HttpError(
        413,
        "the body is larger than the limit of "
            + (limit < 1 << 20 ? (limit >> 10) + " KB." : (limit >> 20) + " MB."));
  }

  static HttpError of(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof HttpError refusal) {
      return refusal;
    } else if (failure instanceof InputException refused) {
      return new HttpError(
          switch (refused.kind()) {
            case INVALID, UNLISTED -> 400;
            case MISSING -> 404;
            case CONFLICT -> 409;
            case ERASED -> 410;
            case KEY_REUSED -> 422;
            case OUTDATED -> 503;
          },
          message,
          List.of(),
          refused.remedies());
    } else if (failure instanceof RoleException) {
      return new HttpError(403, message);
    } else if (failure instanceof RuleException failed) {
      return new HttpError(500, message, failed.faults());
    } else if (failure instanceof StoreException) {
      return new HttpError(
          503, "the store cannot be reached. Try again, with the same Idempotency-Key.");
    } else if (failure instanceof HttpResponseException unmatched) {
      return new HttpError(
          unmatched.getStatus(),
          "no such route, or not with this method. /openapi.json lists them.");
    }
    return new HttpError(500, "an unexpected failure. The server's log has its kind and place.");
  }

  /** The detail, without advice that only a program can follow. */
  String forPeople() {
    return PageAdvice.after(
        String.valueOf(getMessage()).replace(", with the same Idempotency-Key", " in a moment"),
        remedies);
  }

  void sendTo(Context context) {
    if (status == 401) {
      context.header("WWW-Authenticate", "Bearer");
    } else if (status == 429 || status == 503) {
      context.header("Retry-After", "1");
    }
    ApiAuthenticator.send(context, status, details());
  }

  Details details() {
    return new Details(
        "about:blank",
        HttpStatus.forStatus(status).getMessage(),
        status,
        Stream.concat(
                Stream.of(String.valueOf(getMessage())),
                remedies.stream().flatMap(HttpError::wording))
            .collect(joining(" ")),
        faults);
  }

  /** A remedy as the parameter that carries it out; none if the API has no such parameter. */
  private static Stream<String> wording(Remedy remedy) {
    return Stream.ofNullable(
        switch (remedy.action()) {
          case UPDATE -> "To revise stored cases, give update=true.";
          case SKIP_BAD_ROWS -> "To import the other rows, give skipBadRows=true.";
          case LOOKALIKES -> "Give lookalikes=revise or lookalikes=add.";
          case NEW_CLASS -> "If it is a new class, give newClass: true.";
          case EXTEND -> "A reviewer can add a value with POST /vocabulary/values.";
          case PULL, OVERWRITE -> remedy.toString();
          default -> null;
        });
  }
}
