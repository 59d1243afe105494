package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.workbench.Assets;
import dev.precedent.workbench.Download;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.Reply;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sends pages and what they load, under a policy that lets nothing else load or run. */
final class Pages {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src"
          + " 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private static final String API =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <title>API · Precedent</title>
      <link rel="icon" href="/assets/icon.svg">
      <link rel="stylesheet" href="/assets/swagger.css">
      <script defer src="/assets/swagger.js"></script>
      <script defer src="/assets/api.js"></script>
      <div id="api"></div>
      """;

  /** Each asset by its tag, so that all who load it share one copy. */
  private static final Map<String, byte[]> BYTES = new ConcurrentHashMap<>();

  private Pages() {}

  static void addTo(RoutesConfig routes) {
    routes.get("/docs", context -> send(context, new Reply.Html(API)));
    routes.get(
        "/assets/{name}",
        context -> {
          Assets.Asset asset =
              Assets.find(context.pathParam("name"))
                  .orElseThrow(() -> new HttpError(404, "no such file."));
          String tag = '"' + asset.hash() + '"';
          if (tag.equals(context.header("If-None-Match"))) {
            context.status(304);
          } else {
            ReplyWriter.write(
                context, BYTES.computeIfAbsent(tag, any -> asset.text().getBytes(UTF_8)));
          }
          context.contentType(asset.type()).header("Cache-Control", "no-cache").header("ETag", tag);
        });
  }

  /** The fields of a form. Javalin passes on Jetty's checked exceptions without declaring them. */
  static Map<String, List<String>> form(Context context) {
    try {
      return context.formParamMap();
    } catch (Exception malformed) {
      throw new HttpError(400, "the form is malformed.");
    }
  }

  /** Whether the reply goes into a page that is already open. */
  static boolean wantsPart(Context context) {
    return context.header("HX-Request") != null;
  }

  static void send(Context context, Reply reply) {
    if (reply instanceof Download file) {
      context
          .contentType(file.type() + "; charset=utf-8")
          .header("Content-Disposition", "attachment; filename=" + file.name());
      ReplyWriter.write(context, file.text().getBytes(UTF_8));
      return;
    }
    boolean styled = reply instanceof Reply.Html page && page.styled();
    context
        .header(
            "Content-Security-Policy", POLICY + (styled ? "; style-src-attr 'unsafe-inline'" : ""))
        .header("Referrer-Policy", "same-origin")
        .contentType("text/html; charset=utf-8");
    if (reply instanceof Reply.Redirect to) {
      context
          .status(wantsPart(context) ? 200 : 303)
          .header(wantsPart(context) ? "HX-Redirect" : "Location", to.address());
    }
    ReplyWriter.write(
        context, (reply instanceof Reply.Html html ? html.markup() : "").getBytes(UTF_8));
  }

  static void refuse(Context context, HttpError refusal) {
    String message = refusal.forPeople();
    send(
        context.status(refusal.status),
        wantsPart(context)
            ? Frame.refusal(message, refusal.status == 401)
            : Frame.failure(message));
  }
}
