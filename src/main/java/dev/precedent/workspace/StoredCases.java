package dev.precedent.workspace;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Shows stored cases as today's vocabulary sees them, and catches an edit that no longer fits. */
public final class StoredCases {
  private final Domain domain;
  private final Set<String> storedNames = new HashSet<>();

  public StoredCases(Domain domain) {
    this.domain = domain;
  }

  public Case fit(Case stored) {
    storedNames.addAll(stored.problem().known().keySet());
    storedNames.addAll(stored.solution().known().keySet());
    return domain.vocabulary().fit(stored);
  }

  /** After all cases: a name that they lack, beside one that the vocabulary lacks, is a rename. */
  public void refuseRenames() {
    Vocabulary vocabulary = domain.vocabulary();
    List<String> orphans =
        storedNames.stream().filter(name -> !vocabulary.names().contains(name)).sorted().toList();
    List<String> unfilled =
        Stream.concat(
                domain.similarity().criteria().stream().map(Criterion::attribute),
                vocabulary.solution().stream())
            .filter(attribute -> !attribute.isVirtual() && !storedNames.contains(attribute.name()))
            .map(Attribute::name)
            .toList();
    if (!orphans.isEmpty() && !unfilled.isEmpty()) {
      throw new InputException(
          "domain.yaml no longer fits the stored cases: they have %s, which it lacks, and none has %s. If that is a rename, carry the cases along with \"precedent vocabulary rename\", or put the old name back; if not, keep the old attribute with weight: 0. No value is lost."
              .formatted(Spelling.list(orphans), Spelling.list(unfilled)));
    }
  }
}
