package dev.precedent.workspace;

import dev.precedent.model.Case;
import dev.precedent.model.ContentType;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives stored cases the index's copies of their pictures. Those lie off the heap, with their
 * descriptions, so that work on all cases need neither hold nor decode them.
 */
public final class IndexedPictures {
  private final List<String> attributes;
  private final Map<Value, Value> copies = new HashMap<>();

  /** It loads the cases only if they have pictures. */
  public IndexedPictures(Workspace.Edition edition) {
    attributes =
        edition.domain().vocabulary().given().stream()
            .filter(each -> each.type() instanceof ContentType.Image)
            .map(Attribute::name)
            .toList();
    for (String name : attributes) {
      edition.cases().forEach(each -> copies.computeIfAbsent(each.value(name), copy -> copy));
    }
  }

  /** An equal case. */
  public Case share(Case stored) {
    Values problem = stored.problem();
    for (String name : attributes) {
      problem =
          problem.with(Map.of(name, copies.getOrDefault(problem.get(name), problem.get(name))));
    }
    return attributes.isEmpty() ? stored : stored.with(problem, stored.solution());
  }
}
