package dev.precedent.cycle.reuse;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Candidate;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.retrieval.Match;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.text.Wording;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The precedents' adapted solutions, combined.
 *
 * @param precedents the precedents with their shares, in the order of retrieval
 * @param candidates the combinations of categories, best first
 * @param solution the winner's categories, with all else from its own precedents
 * @param parts by set, list or text of that solution, how it was composed
 * @param deviations by number, the mean distance of the winner's precedents from the solution
 * @param confidence the winner's support before costs; without categories, how well the precedents
 *     agree
 */
public record Vote(
    List<Precedent> precedents,
    List<Candidate> candidates,
    @Nullable Values solution,
    Map<String, Composition> parts,
    Map<String, Double> deviations,
    double confidence) {
  public static final Vote NONE = new Vote(List.of(), List.of(), null, Map.of(), Map.of(), 0);

  /** With sets, lists and texts alone, a decision has so many candidates at most. */
  private static final int MOST_ANSWERS = 5;

  /** A retrieved case, its weight, and its solution after adaptation. */
  record Ballot(Match match, double weight, Values adapted) {}

  /** Counts precedents that have their shares. */
  public static Vote count(List<Precedent> shared, Domain domain) {
    if (shared.isEmpty()) {
      return NONE;
    }
    Vocabulary vocabulary = domain.vocabulary();
    List<Precedent> precedents = VoteGroups.following(shared, vocabulary);
    Map<Values, List<Precedent>> groups = VoteGroups.of(precedents, vocabulary);
    // The sort is stable, so tied candidates follow the rank of their best precedent.
    List<Candidate> candidates =
        groups.entrySet().stream()
            .map(
                group ->
                    new Candidate(
                        group.getKey(),
                        Comparison.round(
                            group.getValue().stream().mapToDouble(VoteGroups::share).sum())))
            .sorted(Comparator.comparingDouble(Candidate::support).reversed())
            .toList();
    Candidate winner = candidates.get(0);
    List<Precedent> backers = requireNonNull(groups.get(winner.solution()));
    List<Precedent> witnesses = VoteGroups.witnesses(backers);
    Map<String, Value> means = VoteGroups.means(backers, vocabulary);
    means.putAll(VoteGroups.means(witnesses, vocabulary));
    Map<String, Composition> parts = compose(backers, domain);
    parts.forEach((name, part) -> means.put(name, part.value()));
    Map<String, Double> deviations = new LinkedHashMap<>();
    double agreement = parts.values().stream().mapToDouble(Composition::agreement).min().orElse(1);
    for (Attribute attribute : vocabulary.solution()) {
      if (means.get(attribute.name()) instanceof Value.Real mean) {
        DoubleUnaryOperator distance = number -> Math.abs(number - mean.value());
        double deviation = VoteGroups.mean(backers, attribute, distance).orElseThrow();
        deviations.put(
            attribute.name(), VoteGroups.mean(witnesses, attribute, distance).orElse(deviation));
        agreement = Math.min(agreement, agreement(backers, attribute, deviation));
      }
    }
    ToDoubleFunction<Candidate> uncosted =
        each -> each.support() / domain.costs().ofMissing(each.solution());
    double support =
        uncosted.applyAsDouble(winner) / candidates.stream().mapToDouble(uncosted).sum();
    return new Vote(
        precedents,
        candidates,
        winner.solution().with(means).only(vocabulary.solution()),
        parts,
        deviations,
        vocabulary
            .solutionKind()
            .confidence(
                domain.costs().misses().isEmpty() ? winner.support() : Comparison.round(support),
                Comparison.round(agreement)));
  }

  /**
   * The candidates with their sets, lists and texts. Without categories they are the answer, and
   * the precedents' own solutions that differ from it.
   */
  public List<Candidate> answers(Domain domain) {
    Vocabulary vocabulary = domain.vocabulary();
    if (solution == null || domain.composites().isEmpty()) {
      return candidates;
    }
    Values answer = vocabulary.withoutNumbers(solution);
    if (vocabulary.hasClasses()) {
      Map<Values, List<Precedent>> groups = VoteGroups.of(precedents, vocabulary);
      return candidates.stream()
          .map(
              each -> {
                Map<String, Value> own = new LinkedHashMap<>();
                (each.equals(candidates.get(0))
                        ? parts
                        : compose(requireNonNull(groups.get(each.solution())), domain))
                    .forEach((name, part) -> own.put(name, part.value()));
                return new Candidate(each.solution().with(own), each.support());
              })
          .toList();
    }
    Map<Values, Double> shares = new LinkedHashMap<>(Map.of(answer, 0.0));
    for (Precedent each : precedents) {
      Values own =
          parts.values().stream().allMatch(part -> part.agreesWith(each))
              ? answer
              : VoteGroups.adapted(each).only(vocabulary.composites());
      shares.merge(likeText(own, shares.keySet(), domain), VoteGroups.share(each), Double::sum);
    }
    return shares.entrySet().stream()
        .map(each -> new Candidate(each.getKey(), Comparison.round(each.getValue())))
        .sorted(
            Comparator.comparingDouble(
                each -> each.solution().equals(answer) ? -2 : -each.support()))
        .limit(MOST_ANSWERS)
        .toList();
  }

  /** That of an item of its solution, in any wording; none for another. */
  OptionalDouble supportOf(String item) {
    String key = Wording.of(item).key;
    return parts.values().stream()
        .flatMap(part -> part.evidence(part.value()).stream())
        .filter(each -> Wording.of(each.value()).key.equals(key))
        .mapToDouble(ItemEvidence::support)
        .max();
  }

  /** Of the closest call among all its sets, lists and texts; a half if it has none. */
  public double sureness() {
    return parts.values().stream().mapToDouble(Composition::sureness).min().orElse(0.5);
  }

  /**
   * The first of some answers whose texts say the same, and whose items are equal; or else itself.
   */
  private static Values likeText(Values own, Set<Values> known, Domain domain) {
    return domain.composites().stream().noneMatch(Composite::isText)
        ? own
        : known.stream()
            .filter(
                other ->
                    domain.composites().stream()
                        .allMatch(
                            each -> each.isSame(own.get(each.name()), other.get(each.name()))))
            .findFirst()
            .orElse(own);
  }

  private static Map<String, Composition> compose(List<Precedent> backers, Domain domain) {
    Map<String, Composition> parts = new LinkedHashMap<>(0);
    domain
        .composites()
        .forEach(
            each ->
                Composition.of(each, backers, domain)
                    .ifPresent(part -> parts.put(each.name(), part)));
    return parts;
  }

  public double support() {
    return candidates.isEmpty() ? 0 : candidates.get(0).support();
  }

  public double margin() {
    return support() - (candidates.size() < 2 ? 0 : candidates.get(1).support());
  }

  /** The precedents, each with its share and its adapted solution. */
  static List<Precedent> shared(List<Ballot> ballots, Domain domain) {
    boolean noneAlike = ballots.stream().allMatch(each -> each.weight == 0);
    double[] weights = new double[ballots.size()];
    for (int i = 0; i < weights.length; i++) {
      Ballot ballot = ballots.get(i);
      if (!isOverruled(ballot.match, ballots, domain.vocabulary())) {
        weights[i] =
            (noneAlike ? 1 : ballot.weight)
                * ballot.match.precedent().standsFor()
                * domain.costs().ofMissing(ballot.adapted);
      }
    }
    double total = DoubleStream.of(weights).sum();
    return IntStream.range(0, weights.length)
        .mapToObj(
            i ->
                ballots.get(i).match.precedent().voting(weights[i] / total, ballots.get(i).adapted))
        .toList();
  }

  /** An exception beats its generalization, when it matches as well and has another solution. */
  private static boolean isOverruled(Match general, List<Ballot> ballots, Vocabulary vocabulary) {
    return general.regions() > 0
        && ballots.stream()
            .map(Ballot::match)
            .anyMatch(
                other ->
                    isMoreSpecific(other, general, vocabulary)
                        && other.precedent().similarity() >= general.precedent().similarity()
                        && !other.precedent().basis().equals(general.precedent().basis()));
  }

  /**
   * A box is beaten by one with fewer regions or, with as many, by one that lies inside it.
   * Constraints open attributes just by naming them and hide a case's extent, so only a point beats
   * those.
   */
  private static boolean isMoreSpecific(Match other, Match general, Vocabulary vocabulary) {
    if (general.constrained()) {
      return other.regions() == 0;
    } else if (other.regions() != general.regions() && !other.constrained()) {
      return other.regions() < general.regions();
    }
    BiPredicate<Match, Match> holds =
        (wide, narrow) ->
            wide.precedent().attributes().entrySet().stream()
                .allMatch(
                    each ->
                        vocabulary
                            .require(each.getKey())
                            .type()
                            .holds(
                                each.getValue().stored(),
                                requireNonNull(narrow.precedent().attributes().get(each.getKey()))
                                    .stored(),
                                (upper, lower) -> false));
    return other.regions() <= general.regions()
        && holds.test(general, other)
        && !holds.test(other, general);
  }

  /** One minus the mean deviation, relative to half the range or, without one, to the mean size. */
  private static double agreement(List<Precedent> backers, Attribute attribute, double deviation) {
    Type.Range range = ((Type.Numeric) attribute.type()).range();
    double scale =
        range != null
            ? range.width() / 2
            : VoteGroups.mean(backers, attribute, Math::abs).orElseThrow();
    return deviation == 0 ? 1 : Math.max(0, 1 - deviation / scale);
  }
}
