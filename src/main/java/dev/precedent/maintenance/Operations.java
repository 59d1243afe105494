package dev.precedent.maintenance;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Inputs;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Constraints;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.regions.CaseAdmission;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What each change makes of its cases (our reading of Reinartz, Iglezakis and Roth-Berghofer 2001).
 */
final class Operations {
  private final Vocabulary vocabulary;
  private final Generality generality;
  private final Inputs inputs;
  private final Archive archive;

  Operations(WorkingSet working) {
    vocabulary = working.knowledge.authored().vocabulary();
    generality = working.generality;
    archive = working.archive;
    inputs = new Inputs(working.knowledge.authored());
  }

  /**
   * The case that takes the place of the given ones; none for a retirement. A new one has no id
   * yet.
   *
   * @throws InputException if the change does not suit them
   */
  Optional<Case> apply(Change change, List<Case> cases) {
    if (change instanceof Change.Retire) {
      return Optional.empty();
    }
    Case result;
    if (cases.isEmpty()) {
      result =
          vocabulary.fit(
              vocabulary.edit(
                  new Case("", Values.NONE, Values.NONE), inputs.general(change.values())));
      result = CaseAdmission.admit(result.subjectTo(change.constraints()), vocabulary);
      require(!result.solution().isEmpty(), "A new case needs a solution.");
      result =
          change instanceof Change.Invent
              ? result.withExplanation("Artificial: it never occurred.")
              : result;
    } else if (change instanceof Change.Infer) {
      result = infer(change, cases.get(0));
    } else if (change instanceof Change.Absorb) {
      result = PrototypeUpdater.of(vocabulary, cases.get(0), cases.get(1), archive);
    } else {
      result =
          cases.size() == 2
              ? merge(change, cases.get(0), cases.get(1))
              : edit(change, cases.get(0));
    }
    Case made = cases.isEmpty() ? result : CaseAdmission.admit(result, vocabulary);
    require(
        made.isConstrained()
            || generality.compared().stream()
                .anyMatch(each -> Similarity.tells(made.get(each.name()))),
        "No attribute would be left to tell the case from any other.");
    return Optional.of(made);
  }

  private Case infer(Change change, Case old) {
    Map<String, Value> changes = new LinkedHashMap<>();
    read(change.values())
        .forEach(
            (attribute, value) -> {
              require(
                  !old.get(attribute.name()).isKnown(), attribute.name() + " is known, and stays.");
              changes.put(attribute.name(), value);
            });
    String mark = "Inferred, not observed: " + String.join(", ", changes.keySet()) + ".";
    return vocabulary
        .fit(vocabulary.edit(old, changes))
        .withExplanation((old.explanation() + " " + mark).strip());
  }

  private Case edit(Change change, Case old) {
    Map<String, Value> changes = new LinkedHashMap<>();
    read(change.widened())
        .forEach(
            (attribute, wider) -> {
              Value before = old.get(attribute.name());
              require(!before.equals(wider), attribute.name() + " is that general already.");
              require(
                  generality.contains(attribute, wider, before),
                  "The new "
                      + attribute.name()
                      + " does not hold the case's own, "
                      + Spelling.quote(before.toString())
                      + ".");
              changes.put(attribute.name(), wider);
            });
    read(change.values())
        .forEach(
            (attribute, value) -> {
              Value before = old.get(attribute.name());
              require(!before.equals(value), attribute.name() + " has that value already.");
              require(
                  change instanceof Change.Modify
                      || (Similarity.tells(value)
                          && (!before.isKnown() || generality.contains(attribute, before, value))),
                  "The new "
                      + attribute.name()
                      + " does not lie within the case's own, "
                      + Spelling.quote(before.toString())
                      + ".");
              require(
                  changes.put(attribute.name(), value) == null,
                  "It takes two different attributes.");
            });
    return vocabulary.fit(vocabulary.edit(old, changes));
  }

  private Map<Attribute, Value> read(Map<String, Object> given) {
    Map<Attribute, Value> values = new LinkedHashMap<>();
    inputs.any(given).forEach((name, value) -> values.put(vocabulary.require(name), value));
    require(
        values.keySet().stream().noneMatch(vocabulary::inSolution),
        "Maintenance changes only the problem; to change a solution, edit the case.");
    return values;
  }

  /** Where one of the two already has the merged problem, it lives on and takes the other in. */
  private Case merge(Change change, Case first, Case second) {
    require(!first.id().equals(second.id()), "It takes two different cases.");
    // A family whose solution follows from its problem takes in a case that it gives that very
    // solution.
    Optional<Case> family =
        Stream.of(first, second)
            .filter(
                each ->
                    change instanceof Change.Cross
                        && each.isConstrained()
                        && generality.subsumes(each, each.equals(first) ? second : first))
            .findFirst();
    require(
        family.isPresent()
            || (first.solution().equals(second.solution()) && first.basis().equals(second.basis())),
        "The two cases have different solutions.");
    require(
        (long) first.standsFor() + second.standsFor() <= Case.MAX_STANDS_FOR,
        "Together they stand for too many cases.");
    if (family.isPresent()) {
      return family.get().at(0).standingFor(first.standsFor() + second.standsFor());
    }
    List<String> theirs = second.constraints().texts();
    Constraints constraints =
        Constraints.of(
            change instanceof Change.Cross
                ? first.constraints().texts().stream().filter(theirs::contains).toList()
                : Stream.concat(first.constraints().texts().stream(), theirs.stream())
                    .distinct()
                    .toList());
    Values problem =
        Values.of(
            vocabulary.given(),
            each ->
                change instanceof Change.Cross
                    ? cross(each, first.get(each.name()), second.get(each.name()))
                    : join(each, first.get(each.name()), second.get(each.name())));
    String id =
        Stream.of(first, second)
            .filter(
                each -> each.problem().equals(problem) && each.constraints().equals(constraints))
            .map(Case::id)
            .findFirst()
            .orElse("");
    String explanation =
        Stream.of(first, second)
            .map(Case::explanation)
            .filter(text -> !text.isEmpty())
            .distinct()
            .collect(joining("; "));
    boolean repeats =
        first.explanation().contains(second.explanation())
            || explanation.length() > Limits.STRING_CHARS;
    return new Case(
        id,
        problem,
        constraints,
        first.solution(),
        repeats && !first.explanation().isEmpty() ? first.explanation() : explanation,
        first.standsFor() + second.standsFor(),
        first.provenance().isAccepted() ? second.provenance() : first.provenance());
  }

  private Value cross(Attribute attribute, Value first, Value second) {
    return generality.contains(attribute, first, second)
        ? first
        : generality.contains(attribute, second, first) ? second : Value.ANY;
  }

  private Value join(Attribute attribute, Value first, Value second) {
    if (!first.isKnown() || !second.isKnown()) {
      return first.isKnown() ? first : second;
    }
    boolean wider = generality.contains(attribute, first, second);
    require(
        wider || generality.contains(attribute, second, first),
        "They differ in " + attribute.name() + ".");
    return wider ? second : first;
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new InputException(otherwise);
    }
  }
}
