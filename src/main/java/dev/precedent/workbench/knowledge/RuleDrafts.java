package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Amendment;
import dev.precedent.Sources;
import dev.precedent.authoring.FileChanges;
import dev.precedent.support.Secrets;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;

/** The edits that the editor sends, held against what is published now. */
final class RuleDrafts {
  /** Before a path, the field with its text. */
  static final String FILE = "file.";

  /** The field with the hash of the text that the edit began from. */
  static final String BASE = "base.";

  /** Those with the texts that this editor has tried to publish since. */
  private static final String SENT = "sent.";

  private final PageRequest request;
  private final Sources sources;
  private final Map<String, String> edited;

  RuleDrafts(PageRequest request) {
    this.request = request;
    sources = request.service().publisher().sources();
    edited = request.prefixed(FILE);
    // A text that is back at its base is an edit only if this editor has published another.
    edited
        .entrySet()
        .removeIf(
            file -> hash(file.getValue()).equals(base(file.getKey())) && !isOwn(file.getKey()));
  }

  static String hash(String text) {
    return Secrets.hash(unix(text));
  }

  boolean isEmpty() {
    return edited.isEmpty();
  }

  Amendment amendment() {
    return sources.amend(edited);
  }

  /** The edited files that someone else has published anew. */
  List<String> conflicts() {
    return edited.keySet().stream()
        .filter(
            path ->
                !isOwn(path)
                    && !List.of(base(path), hash(request.get(FILE + path)))
                        .contains(hash(sources.text(path))))
        .toList();
  }

  /** Shows how each differs from the draft, and offers both ways out. */
  DomContent conflict() {
    return each(
        conflicts(),
        path ->
            each(
                Widgets.alert(
                    path
                        + " has been published anew since you began to edit it. Your draft would"
                        + " change it as below. Take in what you want to keep, and then choose."),
                VersionsScreen.changes(
                    FileChanges.between(
                        Map.of(path, unix(sources.text(path)).getBytes(UTF_8)),
                        Map.of(path, unix(request.get(FILE + path)).getBytes(UTF_8)))),
                Widgets.box(
                    "actions",
                    button("Keep my text")
                        .withType("button")
                        .withData("keeps", path)
                        .withData("base", hash(sources.text(path))),
                    button("Discard my text").withType("button").withData("discards", path))));
  }

  private String base(String path) {
    return request.all(BASE + path).stream().findFirst().orElse(hash(""));
  }

  /** Whether what is published of a file came from this editor. */
  private boolean isOwn(String path) {
    return request.all(SENT + path).stream()
        .map(RuleDrafts::unix)
        .anyMatch(unix(sources.text(path))::equals);
  }

  private static String unix(String text) {
    return text.replaceAll("\r\n?", "\n");
  }
}
