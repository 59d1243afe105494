package dev.precedent.workspace;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import dev.precedent.store.Store;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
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

  /**
   * Refuses another unit for a duration, since the store holds each as a number of the earlier one.
   */
  public static void requireSameUnits(Store store, Domain domain) {
    Vocabulary now = domain.vocabulary();
    List<Attribute> durations =
        now.names().stream()
            .map(now::require)
            .filter(each -> each.type().name() == TypeName.DURATION)
            .toList();
    if (durations.isEmpty()) {
      return;
    }
    Optional<Vocabulary> earlier =
        store.read(
            tables ->
                tables.cases().revision() == 0
                    ? Optional.empty()
                    : tables.knowledge().history().stream()
                        .reduce((first, second) -> second)
                        .flatMap(
                            use ->
                                new FaultCollector()
                                    .attempt(
                                        () ->
                                            tables
                                                .knowledge()
                                                .get(use.version())
                                                .authored()
                                                .vocabulary())));
    for (Attribute attribute : durations) {
      Attribute before = earlier.flatMap(each -> each.find(attribute.name())).orElse(attribute);
      if (before.type().name() == TypeName.DURATION && !before.unit().equals(attribute.unit())) {
        throw new InputException(
            InputException.Kind.OUTDATED,
            "the stored cases hold %s in %s, and domain.yaml now says %s. Put the unit back. To change it, export the cases as CSV and import them into a new store."
                .formatted(attribute.name(), before.unit(), attribute.unit()));
      }
    }
  }
}
