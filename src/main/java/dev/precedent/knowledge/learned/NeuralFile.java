package dev.precedent.knowledge.learned;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Json;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.statistics.neural.NeuralModel;
import dev.precedent.statistics.neural.Trend;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The learned neural networks, as a file.
 *
 * @param embedding that which helps to pick precedents, if there is one
 * @param trends those that adjust the precedents' numbers
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record NeuralFile(@Nullable NeuralModel embedding, List<Trend.Fit> trends) {
  /** There is none. */
  public static final NeuralFile NONE = new NeuralFile(null, List.of());

  static NeuralFile read(String json) {
    return Json.read(json, NeuralFile.class);
  }

  /** Adds it to the learned files and gives its name, unless it is empty. */
  public @Nullable String addTo(Map<String, String> files) {
    return equals(NONE) ? null : Learned.add(files, "neural", "json", Json.write(this) + "\n");
  }

  /** What is left of it after a renaming. */
  NeuralFile renamed(Renaming renaming) {
    return new NeuralFile(
        embedding == null ? null : embedding.renamed(renaming).orElse(null),
        trends.stream().flatMap(each -> each.renamed(renaming).stream()).toList());
  }

  int size() {
    return trends.size() + (embedding == null ? 0 : 1);
  }
}
