package dev.precedent;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Spelling;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Collects stored cases as today's vocabulary sees them, and catches an edit that no longer fits.
 */
final class StoredCases implements Consumer<Case> {
  private final Domain domain;
  private final List<Case> fitted = new ArrayList<>();
  private final Set<String> storedNames = new TreeSet<>();

  StoredCases(Domain domain) {
    this.domain = domain;
  }

  @Override
  public void accept(Case stored) {
    storedNames.addAll(stored.problem().known().keySet());
    storedNames.addAll(stored.solution().known().keySet());
    fitted.add(domain.vocabulary().fit(stored));
  }

  List<Case> some() {
    return fitted;
  }

  /**
   * The whole case base. A name that it lacks, beside one that the vocabulary lacks, is a rename.
   */
  List<Case> all() {
    Vocabulary vocabulary = domain.vocabulary();
    List<String> orphans =
        storedNames.stream().filter(name -> !vocabulary.names().contains(name)).toList();
    List<String> unfilled =
        Stream.concat(
                domain.similarity().criteria().stream().map(Criterion::attribute),
                vocabulary.solution().stream())
            .filter(attribute -> !attribute.isVirtual() && !storedNames.contains(attribute.name()))
            .map(Attribute::name)
            .toList();
    if (!orphans.isEmpty() && !unfilled.isEmpty()) {
      throw new InputException(
          "domain.yaml no longer fits the stored cases: they have %s, which it lacks, and none has %s. If that is a rename, put the old name back; if not, keep the old attribute with weight: 0. No value is lost."
              .formatted(Spelling.list(orphans), Spelling.list(unfilled)));
    }
    return fitted;
  }
}
