package dev.precedent.maintenance;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.evaluation.Trial;
import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.facts.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The state of a case base.
 *
 * @param cases how many are current
 * @param standFor how many those stand for
 * @param unsolved how many have no solution
 * @param generalized how many have regions, or a taxonomy's inner node
 * @param protectedCases how many are protected
 * @param classes how many cases have each combination of categories, the commonest first
 * @param conflicts the pairs in which the first covers the second, which has another solution
 * @param duplicates how many repeat an earlier case
 * @param subsumed how many a more general case covers
 * @param nearTwins how many pairs are much alike
 * @param noise how many are outvoted by their nearest cases
 * @param competence how many are in each category
 * @param outOfRange the attributes with values outside their declared range
 */
public record Health(
    int cases,
    long standFor,
    long unsolved,
    long generalized,
    long protectedCases,
    Map<String, Long> classes,
    List<List<String>> conflicts,
    long duplicates,
    long subsumed,
    long nearTwins,
    long noise,
    Map<String, Long> competence,
    List<Drift> outOfRange) {

  /**
   * How many values of an attribute lie outside its range, and the least and the greatest of those.
   */
  public record Drift(String attribute, String range, int cases, Value least, Value greatest) {}

  /** Examines a whole working set. */
  static Health of(WorkingSet working, MaintenanceProcess maintainer) {
    List<Finding> findings =
        CaseAnalysis.of(
            working,
            maintainer,
            kind -> kind != Finding.CaseUsage.class && kind != Finding.CaseAge.class);
    ToLongFunction<Class<?>> count = kind -> findings.stream().filter(kind::isInstance).count();
    Collection<Case> all = working.cases.values();
    Vocabulary vocabulary = working.knowledge.authored().vocabulary();
    Map<String, Long> classes = new LinkedHashMap<>();
    all.stream()
        .map(each -> Trial.label(each.solution(), vocabulary))
        .filter(label -> !label.isEmpty())
        .collect(Collectors.groupingBy(label -> label, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(entry -> classes.put(entry.getKey(), entry.getValue()));
    Map<String, Long> competence = new LinkedHashMap<>();
    Stream.of(CompetenceModel.Category.values())
        .forEach(category -> competence.put(category.toString(), 0L));
    List<List<String>> conflicts = new ArrayList<>();
    for (Finding finding : findings) {
      if (finding instanceof Finding.Competence found) {
        competence.merge(found.category(), 1L, Long::sum);
      } else if (finding instanceof Finding.Conflict found) {
        conflicts.add(List.of(found.id(), found.other()));
      }
    }
    return new Health(
        all.size(),
        all.stream().mapToLong(Case::standsFor).sum(),
        all.stream().filter(each -> each.solution().isEmpty()).count(),
        all.stream().filter(each -> working.generality.isGeneralized(each.problem())).count(),
        all.stream().filter(each -> working.archive.isProtected(each.id())).count(),
        classes,
        conflicts,
        count.applyAsLong(Finding.Duplicate.class),
        count.applyAsLong(Finding.Subsumed.class),
        count.applyAsLong(Finding.NearTwin.class),
        count.applyAsLong(Finding.NoisyCase.class),
        competence,
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
            .flatMap(each -> drift(each, all).stream())
            .toList());
  }

  private static Optional<Drift> drift(Attribute attribute, Collection<Case> cases) {
    List<Value> outside =
        cases.stream()
            .map(each -> each.get(attribute.name()))
            .filter(attribute::isOutOfRange)
            .sorted(
                Comparator.comparingDouble(
                    value -> ((Type.Ordered) attribute.type()).position(value)))
            .toList();
    return outside.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Drift(
                attribute.name(),
                attribute.describeValues(),
                outside.size(),
                outside.get(0),
                outside.get(outside.size() - 1)));
  }
}
