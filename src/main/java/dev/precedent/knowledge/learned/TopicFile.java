package dev.precedent.knowledge.learned;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Json;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Topics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The learned topics of each text attribute, as a file. */
public record TopicFile(Map<String, Topics.Table> attributes) {
  /** No text has any. */
  public static final TopicFile NONE = new TopicFile(Map.of());

  static TopicFile read(String json) {
    return Json.read(json, TopicFile.class);
  }

  /** Adds it to the learned files and gives its name, unless it is empty. */
  public @Nullable String addTo(Map<String, String> files) {
    return attributes.isEmpty() ? null : Learned.add(files, "topics", "json", Json.write(this));
  }

  /** The domain, whose texts are also compared by their topics. */
  public Domain applyTo(Domain domain) {
    return domain.comparing(
        domain.vocabulary(),
        domain
            .similarity()
            .measuring(
                criterion -> {
                  Topics.Table table = attributes.get(criterion.name());
                  return table != null && criterion.measure() instanceof TextMeasure text
                      ? text.knowing(new Topics(table))
                      : criterion.measure();
                }),
        domain.k());
  }

  /** With other names for the attributes; an empty one drops its attribute. */
  TopicFile renamed(UnaryOperator<String> names) {
    Map<String, Topics.Table> renamed = new TreeMap<>();
    attributes.forEach((name, table) -> renamed.put(names.apply(name), table));
    renamed.remove("");
    return new TopicFile(renamed);
  }
}
