package dev.precedent.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.support.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.webjars.WebJarVersionLocator;

/** The scripts and styles that pages load, all from the jar. */
public final class Assets {
  /** The assets that are joined from parts. */
  private static final Map<String, List<String>> PARTS =
      Map.of(
          "workbench.css",
              List.of(
                  "colours.css",
                  "frame.css",
                  "controls.css",
                  "messages.css",
                  "tables.css",
                  "content.css",
                  "tools.css",
                  "media.css"),
          "workbench.js",
              List.of("requests.js", "controls.js", "findings.js", "sections.js", "keys.js"),
          "editor.js", List.of("completion.js", "drafts.js", "editor.js", "grid.js"));

  private static final List<String> OWN =
      List.of(
          "workbench.css",
          "workbench.js",
          "plots.js",
          "editor.js",
          "diagram.js",
          "icon.svg",
          "api.js");

  /** Each with its library, and its path there. */
  private static final Map<String, String> LIBRARIES =
      Map.ofEntries(
          Map.entry("htmx.js", "htmx.org dist/htmx.min.js"),
          Map.entry("chart.js", "chart.js dist/chart.umd.min.js"),
          Map.entry("bpmn.js", "bpmn-visualization dist/bpmn-visualization.min.js"),
          Map.entry("codemirror.js", "codemirror lib/codemirror.js"),
          Map.entry("codemirror.css", "codemirror lib/codemirror.css"),
          Map.entry("codemirror-simple.js", "codemirror addon/mode/simple.js"),
          Map.entry("codemirror-yaml.js", "codemirror mode/yaml/yaml.js"),
          Map.entry("codemirror-xml.js", "codemirror mode/xml/xml.js"),
          Map.entry("swagger.js", "swagger-ui swagger-ui-bundle.js"),
          Map.entry("swagger.css", "swagger-ui swagger-ui.css"),
          Map.entry("codemirror-hint.js", "codemirror addon/hint/show-hint.js"));

  private static final Map<String, Asset> READ = new ConcurrentHashMap<>();

  /**
   * One file.
   *
   * @param type its media type
   * @param text its content
   * @param hash changes with the content
   */
  public record Asset(String type, String text, String hash) {}

  private Assets() {}

  public static Optional<Asset> find(String name) {
    return OWN.contains(name) || LIBRARIES.containsKey(name)
        ? Optional.of(get(name))
        : Optional.empty();
  }

  static Asset get(String name) {
    return READ.computeIfAbsent(name, Assets::read);
  }

  private static Asset read(String name) {
    String text =
        PARTS.getOrDefault(name, List.of(name)).stream().map(Assets::text).collect(joining());
    String type =
        name.endsWith(".js")
            ? "text/javascript"
            : name.endsWith(".css") ? "text/css" : "image/svg+xml";
    return new Asset(type + "; charset=utf-8", text, Secrets.hash(text));
  }

  private static String text(String name) {
    String library = LIBRARIES.get(name);
    String path =
        library == null
            ? name
            : "/"
                + new WebJarVersionLocator()
                    .fullPath(
                        library.substring(0, library.indexOf(' ')),
                        library.substring(library.indexOf(' ') + 1));
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
