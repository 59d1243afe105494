package dev.precedent.cycle.revise;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.StatisticsSettings;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Comparison;
import dev.precedent.statistics.novelty.Novelty;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** How like the known cases a problem is. */
public final class Familiarity {
  /** With so many cases, their own span says what is usual, however wide the declared range. */
  private static final int EXPERIENCED = 40;

  /** From 0 to 1; higher is less familiar. */
  private final double novelty;

  /** If the problem is novel, its most unusual attributes. */
  private final List<String> unusual;

  /** The attributes whose values lie far outside all experience. */
  final List<String> farOutside;

  /**
   * Judges a problem, which has its virtual values.
   *
   * @param similarity that of its nearest case, if it has one
   */
  Familiarity(AnswerContext context, Values problem, OptionalDouble similarity) {
    Policy policy = context.policy();
    StatisticsSettings settings = policy.domain().statistics();
    farOutside =
        context.vocabulary().problem().stream()
            .filter(each -> isFarOutside(context, each, problem.get(each.name())))
            .map(Attribute::name)
            .toList();
    if (!farOutside.isEmpty() && settings.falseAlarms() > 0) {
      novelty = 1;
      unusual = farOutside;
      return;
    }
    double distance = 1 - similarity.orElse(0);
    Optional<Novelty.Reading> reading =
        similarity.isEmpty()
            ? Optional.empty()
            : policy.novelty().flatMap(model -> model.read(context.cases(), problem, distance));
    novelty = reading.map(Novelty.Reading::novelty).orElse(Comparison.round(distance));
    // A problem that says too little is not yet novel.
    boolean novel =
        novelty >= settings.noveltyThreshold()
            && policy.given().coverage(problem) >= policy.thresholds().minCoverage();
    unusual = novel ? reading.map(Novelty.Reading::unusual).orElse(List.of()) : List.of();
  }

  public List<String> unusual() {
    return unusual;
  }

  public double novelty() {
    return novelty;
  }

  /**
   * More than a quarter of the declared range beyond it and every case; or farther beyond the cases
   * than they lie apart.
   */
  private static boolean isFarOutside(AnswerContext context, Attribute attribute, Value value) {
    if (!(value instanceof Value.Point && attribute.type() instanceof Type.Ordered line)
        || line instanceof Type.Ordinal) {
      return false;
    }
    double position = line.position(value);
    Optional<Type.Range> seen = context.cases().span(attribute.name());
    if (seen.filter(span -> beyond(span, position) == 0).isPresent()
        || !bears(context, attribute)) {
      return false;
    }
    Type.Range declared = line.range();
    boolean many =
        context.cases().size() >= EXPERIENCED && !context.cases().hasRegions(attribute.name());
    return (declared != null
            && beyond(context.experience(attribute).orElseThrow(), position) > declared.width() / 4)
        || (many
            && attribute.isNumber()
            && seen.filter(span -> span.width() > 0 && beyond(span, position) > span.width())
                .isPresent());
  }

  /** Dates move on, so one that only a rule reads is never far outside. */
  private static boolean bears(AnswerContext context, Attribute attribute) {
    return context.policy().authored().importance(attribute.name()) > 0
        || (attribute.isNumber()
            && !context.vocabulary().subject().equals(Optional.of(attribute))
            && context.rules().mentions().of(attribute.name()).any());
  }

  private static double beyond(Type.Range span, double position) {
    return Math.abs(position - span.clamp(position));
  }
}
