package dev.precedent.server;

import dev.precedent.model.Page;
import dev.precedent.model.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One call of the API. The server and its OpenAPI document are both made from these.
 *
 * @param path below a domain's own
 * @param role the least that may call it
 * @param query its parameters, with what each means
 * @param body a record, {@code byte[]} for a file, or {@code void}
 * @param reply a record, or that of the items of a page or a list
 * @param once whether it heeds an Idempotency-Key
 */
record Route(
    String method,
    String path,
    Role role,
    String summary,
    Map<String, String> query,
    Class<?> body,
    Reply reply,
    boolean once,
    Function<Call, Object> handler) {
  static final String BASE = "/api/v1/domains/{domain}";

  /** How a reply holds its records. */
  enum Shape {
    ONE,
    LIST,
    PAGE
  }

  record Reply(int status, Shape shape, Class<?> type) {}

  /** Every call of the API. */
  static List<Route> all() {
    return Stream.of(
            DecisionRoutes.ALL,
            CaseRoutes.ALL,
            PatternRoutes.ALL,
            AdminRoutes.ALL,
            OperationRoutes.ALL,
            MonitoringRoutes.ALL)
        .flatMap(List::stream)
        .toList();
  }

  /** Begins a route, from its method and its path. */
  static Draft of(String call, Role role, String summary) {
    return new Draft(call, role, summary);
  }

  int status() {
    return reply.status;
  }

  /** A route that still lacks its handler. */
  static final class Draft {
    private final String call;
    private final Role role;
    private final String summary;
    private final Map<String, String> query = new LinkedHashMap<>();
    private Class<?> body = void.class;
    private boolean once;
    private int status = 200;

    private Draft(String call, Role role, String summary) {
      this.call = call;
      this.role = role;
      this.summary = summary;
    }

    Draft query(String name, String meaning) {
      query.put(name, meaning);
      return this;
    }

    Draft takes(Class<?> type) {
      body = type;
      return this;
    }

    Draft once() {
      once = true;
      return this;
    }

    Draft status(int code) {
      status = code;
      return this;
    }

    <T> Route gives(Class<T> type, Function<Call, T> handler) {
      return route(Shape.ONE, type, handler);
    }

    <T> Route lists(Class<T> type, Function<Call, List<T>> handler) {
      return route(Shape.LIST, type, handler.andThen(items -> Map.of("items", items)));
    }

    <T> Route pages(Class<T> type, Function<Call, Page<T>> handler) {
      query("after", "The \"next\" of the page before.")
          .query("limit", "From 1 to " + Page.MOST + "; " + Call.PAGE + " unless given.");
      return route(Shape.PAGE, type, handler);
    }

    private Route route(Shape shape, Class<?> type, Function<Call, ?> handler) {
      int space = call.indexOf(' ');
      return new Route(
          call.substring(0, space),
          call.substring(space + 1),
          role,
          summary,
          query,
          body,
          new Reply(status, shape, type),
          once,
          handler::apply);
    }
  }
}
