package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.model.Role;
import dev.precedent.workbench.Download;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The OpenAPI document of a server. Each domain has paths of its own, since its schemas are its
 * own.
 */
final class OpenApi {
  private OpenApi() {}

  /** Only the domains that the reader has opened show their values. */
  static Map<String, Object> of(
      Collection<Service> services, Collection<Service> opened, List<Route> routes) {
    Map<String, Map<String, Object>> paths = new LinkedHashMap<>();
    Map<String, Object> components = new TreeMap<>();
    Set<String> prefixes = new HashSet<>();
    for (Service service : services) {
      String plain = service.name().replaceAll("[^A-Za-z\\d]", "_");
      String prefix = prefixes.add(plain) ? plain : plain + prefixes.size();
      Schemas schemas =
          new Schemas(
              prefix + ".",
              service.reasoner(Caller.NOBODY).domain().vocabulary(),
              opened.contains(service),
              components);
      String base =
          Route.BASE.replace(
              "{domain}", URLEncoder.encode(service.name(), UTF_8).replace("+", "%20"));
      for (Route route : routes) {
        paths
            .computeIfAbsent(base + route.path(), any -> new LinkedHashMap<>())
            .put(
                route.method().toLowerCase(Locale.ROOT),
                operation(route, service.name(), prefix, schemas));
      }
    }
    paths.put(
        "/health",
        open("200 once every domain can answer and store, and else 503.", "application/json"));
    paths.put("/live", open("200 for as long as the node runs.", "application/json"));
    paths.put("/metrics", open("The node's metrics, for Prometheus.", "text/plain"));
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("openapi", "3.1.0");
    document.put("info", Map.of("title", "Precedent", "version", "1"));
    document.put("security", List.of(Map.of("token", List.of())));
    document.put("paths", paths);
    document.put(
        "components",
        Map.of(
            "schemas",
            components,
            "securitySchemes",
            Map.of("token", Map.of("type", "http", "scheme", "bearer"))));
    return document;
  }

  private static Map<String, Object> operation(
      Route route, String domain, String prefix, Schemas schemas) {
    Map<String, Object> operation = new LinkedHashMap<>();
    operation.put("tags", List.of(domain));
    operation.put(
        "operationId",
        (prefix + "_" + route.method().toLowerCase(Locale.ROOT) + route.path())
            .replaceAll("[{}]", "")
            .replace('/', '_'));
    operation.put("summary", route.summary());
    operation.put(
        "description",
        "Needs the role "
            + route.role()
            + (route.role() == Role.ADMIN ? "." : ", or a higher one."));
    List<Object> parameters = new ArrayList<>();
    if (route.path().contains("{id}")) {
      parameters.add(parameter("id", "path", "Its id or its name."));
    }
    route.query().forEach((name, meaning) -> parameters.add(parameter(name, "query", meaning)));
    if (route.once()) {
      parameters.add(
          parameter(
              "Idempotency-Key",
              "header",
              "A repeat with this key gets the first answer, and has no effect of its own."));
    }
    operation.put("parameters", parameters);
    if (route.body() != void.class) {
      operation.put(
          "requestBody",
          Map.of(
              "content",
              route.body() == byte[].class
                  ? content("application/octet-stream", Map.of())
                  : content("application/json", schemas.of(route.body()))));
    }
    operation.put(
        "responses",
        new TreeMap<>(
            Map.of(
                String.valueOf(route.status()),
                Map.of(
                    "description",
                    "Done.",
                    "content",
                    route.reply().type() == Download.class
                        ? content("*/*", Map.of("type", "string"))
                        : content("application/json", schemas.of(route.reply()))),
                "default",
                Map.of(
                    "description",
                    "Refused or failed, as RFC 9457 has it.",
                    "content",
                    content("application/problem+json", schemas.of(HttpError.Details.class))))));
    return operation;
  }

  private static Map<String, Object> open(String summary, String type) {
    return Map.of(
        "get",
        Map.of(
            "tags",
            List.of("node"),
            "summary",
            summary,
            "security",
            List.of(),
            "responses",
            Map.of("200", Map.of("description", "Done.", "content", content(type, Map.of())))));
  }

  private static Object parameter(String name, String place, String meaning) {
    String type = name.equals("after") || name.equals("limit") ? "integer" : "string";
    return Map.of(
        "name",
        name,
        "in",
        place,
        "required",
        place.equals("path"),
        "description",
        meaning,
        "schema",
        Map.of("type", type));
  }

  private static Object content(String type, Object schema) {
    return Map.of(type, Map.of("schema", schema));
  }
}
