package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.time.Duration;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** The workbench's cookies, which scripts cannot read. */
enum Cookies {
  SESSION("precedent", "/"),
  /** Binds the identity provider's answer to the browser that asked. */
  SIGN_IN("precedent-signin", "/signin");

  private final String stem;
  private final String path;

  Cookies(String stem, String path) {
    this.stem = stem;
    this.path = path;
  }

  /** Empty unless it was sent. */
  String in(Context context) {
    return requireNonNullElse(context.cookie(nameAt(context.header("Host"))), "");
  }

  String in(Request request) {
    String name = nameAt(request.getHeaders().get("Host"));
    return Request.getCookies(request).stream()
        .filter(each -> each.getName().equals(name))
        .map(HttpCookie::getValue)
        .findFirst()
        .orElse("");
  }

  /** It is marked as secure if the page's address, or its origin, is. */
  void set(Context context, String value, Duration life, @Nullable String address) {
    boolean secure = address != null && address.startsWith("https:");
    context
        .res()
        .addHeader(
            "Set-Cookie",
            "%s=%s; Path=%s; Max-Age=%d; HttpOnly; SameSite=Lax%s"
                .formatted(
                    nameAt(context.header("Host")),
                    value,
                    path,
                    life.toSeconds(),
                    secure ? "; Secure" : ""));
  }

  /** A browser shares cookies between the ports of a host, so two servers there need two names. */
  private String nameAt(@Nullable String host) {
    return stem + requireNonNullElse(host, "").replaceFirst("^.*?(?::(\\d+))?$", "$1");
  }
}
