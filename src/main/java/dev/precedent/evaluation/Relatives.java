package dev.precedent.evaluation;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which cases must be held out together, since one would give another's answer away: those of one
 * subject, and copies of a row.
 */
public final class Relatives {
  /** Equal problems are copies if fewer than so many would be equal by chance. */
  private static final double CHANCE = 0.05;

  /** An attribute with more values than this is measured finely, unless it is a category. */
  private static final int COARSE = 20;

  /** Each case's link towards the first of its family. */
  private final int[] links;

  private Relatives(int cases) {
    links = IntStream.range(0, cases).toArray();
  }

  /** Each case's family, numbered from 0 in the order of the cases. */
  static int[] families(List<Case> cases, Domain domain) {
    return families(cases, domain, i -> Optional.empty());
  }

  /**
   * The same, where the cases that share a key are related too. What would leave just one family is
   * not followed, since nothing could then be held out.
   */
  static int[] families(List<Case> cases, Domain domain, IntFunction<Optional<?>> key) {
    Relatives relatives = new Relatives(cases.size());
    relatives.join(key);
    relatives.joinIfAnyStayApart(i -> domain.vocabulary().subjectOf(cases.get(i).problem()));
    relatives.joinIfAnyStayApart(copies(cases, domain));
    Map<Integer, Integer> numbers = new HashMap<>();
    return IntStream.range(0, cases.size())
        .map(i -> numbers.computeIfAbsent(relatives.first(i), any -> numbers.size()))
        .toArray();
  }

  /**
   * With a few yes-or-no findings, two patients often have the same problem, and so will the next.
   * Such twins are no copies, and to hold them out together would understate the answers.
   */
  private static IntFunction<Optional<?>> copies(List<Case> cases, Domain domain) {
    List<Attribute> compared =
        domain.similarity().criteria().stream()
            .flatMap(each -> domain.vocabulary().inputsOf(each.attribute()))
            .distinct()
            .toList();
    List<Values> problems = cases.stream().map(each -> each.problem().only(compared)).toList();
    Map<Values, Long> repeated = counts(problems.stream());
    repeated.values().removeIf(count -> count == 1);
    Map<Values, Double> expected = new HashMap<>();
    for (Attribute attribute : repeated.isEmpty() ? List.<Attribute>of() : compared) {
      Map<Value, Long> counts = counts(problems.stream().map(each -> each.get(attribute.name())));
      boolean fine = counts.size() > COARSE && attribute.type().listed().isEmpty();
      repeated.forEach(
          (problem, size) -> {
            double having = counts.getOrDefault(problem.get(attribute.name()), size);
            double chance = (fine ? having - size : having) / cases.size();
            expected.put(problem, chance * expected.getOrDefault(problem, (double) cases.size()));
          });
    }
    return i ->
        Optional.of(problems.get(i)).filter(each -> expected.getOrDefault(each, 1.0) < CHANCE);
  }

  private static <T> Map<T, Long> counts(Stream<T> items) {
    return items.collect(Collectors.groupingBy(each -> each, HashMap::new, Collectors.counting()));
  }

  private void joinIfAnyStayApart(IntFunction<Optional<?>> key) {
    int[] before = links.clone();
    join(key);
    if (IntStream.range(0, links.length).allMatch(i -> first(i) == 0)) {
      System.arraycopy(before, 0, links, 0, links.length);
    }
  }

  private void join(IntFunction<Optional<?>> key) {
    Map<Object, Integer> earliest = new HashMap<>();
    for (int i = 0; i < links.length; i++) {
      int place = i;
      int own = first(i);
      int other =
          first(key.apply(i).map(found -> earliest.computeIfAbsent(found, any -> place)).orElse(i));
      links[Math.max(own, other)] = Math.min(own, other);
    }
  }

  private int first(int place) {
    int at = place;
    while (links[at] != at) {
      links[at] = links[links[at]];
      at = links[at];
    }
    return at;
  }

  /**
   * Each case's family of relatives, to which those of one value belong too, if an attribute is
   * named.
   */
  public static int[] families(List<Case> cases, Domain domain, String attribute) {
    if (attribute.isEmpty()) {
      return families(cases, domain);
    }
    List<Value> values = Folds.points(cases, domain.vocabulary(), attribute);
    return families(cases, domain, i -> Optional.of(Spelling.fold(values.get(i).toString())));
  }

  /** Each case's fold. */
  public static int[] folds(Folds folds, List<Case> cases, Domain domain) {
    return folds.assign(cases, domain);
  }
}
