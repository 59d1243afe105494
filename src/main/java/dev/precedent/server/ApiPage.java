package dev.precedent.server;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.function.Supplier;

/** The page for browsing and trying the API: Swagger UI, from the jar. */
final class ApiPage {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'"
          + " data:; connect-src 'self'; frame-ancestors 'none'";

  private ApiPage() {}

  static void addTo(RoutesConfig routes) {
    routes.get("/", context -> context.redirect("docs"));
    add(routes, "/docs", "text/html", () -> "api.html");
    add(routes, "/docs/api.js", "text/javascript", () -> "api.js");
    add(
        routes,
        "/docs/swagger-ui-bundle.js",
        "text/javascript",
        () -> swagger() + "swagger-ui-bundle.js");
    add(routes, "/docs/swagger-ui.css", "text/css", () -> swagger() + "swagger-ui.css");
  }

  private static void add(
      RoutesConfig routes, String path, String type, Supplier<String> resource) {
    routes.get(
        path,
        context ->
            context
                .contentType(type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .result(open(resource.get())));
  }

  private static String swagger() {
    Properties pom = new Properties();
    try (InputStream in = open("/META-INF/maven/org.webjars/swagger-ui/pom.properties")) {
      pom.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "/META-INF/resources/webjars/swagger-ui/" + pom.getProperty("version") + "/";
  }

  private static InputStream open(String name) {
    return requireNonNull(ApiPage.class.getResourceAsStream(name), name);
  }
}
