package dev.precedent.workspace;

import static java.util.stream.Collectors.joining;

import dev.precedent.Caller;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.store.DecisionRows;
import dev.precedent.store.ReplyTable;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes a request with an idempotency key take effect once. The answer is stored in the transaction
 * that has the effect, so a crash leaves both or neither.
 */
public final class Idempotency {
  /** For work that no request stands behind. */
  public static final Idempotency NONE = new Idempotency("", "");

  private final String id;
  private final String request;
  private volatile String kept = "";

  private Idempotency(String id, String request) {
    this.id = id;
    this.request = request;
  }

  /**
   * Gives the first answer to the caller's key, or else does the work, which must {@link #keep} its
   * result in its transaction.
   *
   * @param request the operation's name and its arguments
   */
  public static <T> T once(
      Store store,
      Caller caller,
      List<?> request,
      Function<String, T> reader,
      Function<Idempotency, T> work) {
    if (caller.key().isEmpty()) {
      return work.apply(NONE);
    }
    // The key itself is not stored, so the second hash gives nothing away of a guessable request.
    Idempotency idempotency =
        new Idempotency(
            Secrets.hash(caller.name(), caller.key()),
            Secrets.hash(caller.key(), canonical(request)));
    return idempotency
        .earlier(store)
        .map(reader)
        .orElseGet(() -> idempotency.first(store, reader, work));
  }

  /** The same, for a result that is stored just as its JSON. */
  public static <T> T once(
      Store store, Caller caller, List<?> request, Class<T> type, Function<Idempotency, T> work) {
    return once(store, caller, request, (String json) -> Json.read(json, type), work);
  }

  public <T> T keep(Tables tables, T result) {
    if (!id.isEmpty()) {
      String body = body(result);
      tables
          .replies()
          .addAll(
              List.of(
                  new ReplyTable.Key(
                      id,
                      request,
                      result instanceof Decision decision ? decision.id() : "",
                      body)));
      kept = body;
    }
    return result;
  }

  /** The same for a new decision with this JSON, whose row then serves as the answer. */
  public void keep(Tables tables, Decision made, String body) {
    if (!id.isEmpty()) {
      tables.newDecisions().answer(new ReplyTable.Key(id, request, made.id(), ""));
      kept = body;
    }
  }

  /**
   * Stores the answer as it is given, if the work changed nothing or went on after its transaction.
   */
  public <T> T settle(Store store, T result) {
    if (!id.isEmpty() && kept.isEmpty()) {
      store.write(tables -> keep(tables, result));
    } else if (!id.isEmpty() && !kept.equals(body(result))) {
      store.write(
          tables -> {
            tables.replies().replace(id, kept, body(result));
            return result;
          });
    }
    return result;
  }

  /** A refusal may only mean that a twin of this request has just had its effect. */
  private <T> T first(Store store, Function<String, T> reader, Function<Idempotency, T> work) {
    try {
      return work.apply(this);
    } catch (InputException e) {
      return earlier(store).map(reader).orElseThrow(() -> e);
    }
  }

  private Optional<String> earlier(Store store) {
    return store
        .read(tables -> tables.replies().find(id))
        .map(
            reply -> {
              if (!reply.request().equals(request)) {
                throw new InputException(
                    InputException.Kind.KEY_REUSED,
                    "this idempotency key was used for another request.");
              } else if (reply.body() == null) {
                throw new InputException(
                    InputException.Kind.ERASED,
                    "this request was carried out, and its answer has since been erased.");
              }
              return reply.body();
            });
  }

  private static String body(Object result) {
    return result instanceof Decision decision ? DecisionRows.body(decision) : Json.write(result);
  }

  /** The order of a map's keys is no part of a request. */
  private static String canonical(@Nullable Object part) {
    if (part instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(each -> canonical(Arrays.asList(each.getKey(), each.getValue())))
          .sorted()
          .collect(joining(",", "{", "}"));
    }
    return part instanceof List<?> list
        ? list.stream().map(Idempotency::canonical).collect(joining(",", "[", "]"))
        : Json.write(part != null && part.getClass().isArray() ? part : String.valueOf(part));
  }
}
