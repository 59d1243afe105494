package dev.precedent.learning;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Criterion;
import dev.precedent.support.Timestamps;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The designs that a learning tries: each kind with each smoothness of the embedding.
 *
 * @param smoothnesses as places in {@link NeuralDesigner#SMOOTHINGS}
 * @param followed the earlier runs that narrowed them, the most similar first
 */
record DesignChoices(
    List<Design.Kind> kinds, List<Integer> smoothnesses, List<LearningRun> followed) {
  private static final List<String> SMOOTHNESSES = List.of("usual", "smooth", "sharp");
  private static final int TELLING = 5;

  /** All that suit some cases. */
  static DesignChoices of(Examples all, Effort effort) {
    return new DesignChoices(
        Design.Kind.triedFor(all.domain, effort),
        IntStream.range(0, effort == Effort.QUICK || all.classes < 2 ? 1 : SMOOTHNESSES.size())
            .boxed()
            .toList(),
        List.of());
  }

  int count() {
    return kinds.size() * smoothnesses.size();
  }

  /**
   * Those that similar runs chose: the two smoothnesses that they chose most, and beside the
   * plainest kind only theirs.
   */
  DesignChoices following(List<LearningRun> runs) {
    ToDoubleFunction<Integer> votes =
        place ->
            IntStream.range(0, runs.size())
                .filter(i -> runs.get(i).design().embedding().equals(SMOOTHNESSES.get(place)))
                .mapToDouble(i -> 1.0 / (i + 2))
                .sum();
    return runs.isEmpty()
        ? this
        : new DesignChoices(
            kinds.stream()
                .filter(
                    kind ->
                        kind == kinds.get(0)
                            || kind == Design.Kind.BAYESIAN
                            || runs.stream()
                                .anyMatch(
                                    run ->
                                        run.design().similarity().equals(name(kind))
                                            || (kind != Design.Kind.WEIGHTED
                                                && run.profile().content() == 0)))
                .toList(),
            smoothnesses.stream()
                .sorted(Comparator.comparingDouble(place -> -votes.applyAsDouble(place)))
                .limit(2)
                .sorted()
                .toList(),
            runs);
  }

  static LearningRun.DataProfile profile(Examples all, HeldOutResults authored) {
    List<Attribute> compared =
        all.domain.similarity().criteria().stream()
            .map(Criterion::attribute)
            .filter(each -> !each.isVirtual())
            .toList();
    ToDoubleFunction<ToDoubleFunction<Attribute>> mean =
        figure -> Numbers.significant(compared.stream().mapToDouble(figure).average().orElse(0), 2);
    Evaluation plain = authored.evaluation;
    double error =
        all.classes > 1
            ? (1 - requireNonNullElse(plain.accuracy(), 0.0))
                / Math.max(1e-9, 1 - requireNonNullElse(plain.baseline().accuracy(), 0.0))
            : plain.numbers().stream()
                .filter(each -> each.baseline() > 0)
                .mapToDouble(each -> each.meanAbsoluteError() / each.baseline())
                .average()
                .orElse(1);
    return new LearningRun.DataProfile(
        all.size(),
        compared.size(),
        mean.applyAsDouble(each -> each.type() instanceof Type.Ordered ? 1 : 0),
        mean.applyAsDouble(each -> each.type().isPlain() ? 0 : 1),
        mean.applyAsDouble(
            attribute ->
                all.cases.stream().filter(each -> !each.get(attribute.name()).isKnown()).count()
                    / (double) all.size()),
        all.classes,
        Numbers.significant(
            Collections.max(
                    IntStream.of(all.labels)
                        .boxed()
                        .collect(Collectors.groupingBy(each -> each, Collectors.counting()))
                        .values())
                / (double) all.size(),
            2),
        all.numbers.size(),
        Numbers.significant(Math.min(1, error), 2));
  }

  /**
   * The record of a learning that tried these. The design is one of those that its setting was
   * tried with.
   */
  LearningRun run(
      Examples all,
      HeldOutResults before,
      HeldOutResults after,
      RetrievalSetting setting,
      Design design) {
    List<Criterion> weighed =
        design.applyTo(all.domain).similarity().criteria().stream()
            .filter(each -> !each.attribute().isVirtual())
            .toList();
    double mean = weighed.stream().mapToDouble(Criterion::weight).average().orElse(0);
    return new LearningRun(
        all.domain.name(),
        Timestamps.now(),
        profile(all, before),
        new LearningRun.Chosen(
            name(setting.kind()),
            setting.usesEmbedding() ? SMOOTHNESSES.get(setting.smoothness()) : "none",
            setting.k()),
        before.score(),
        after.score(),
        count(),
        weighed.stream()
            .filter(each -> each.weight() > mean)
            .sorted(Comparator.comparingDouble(Criterion::weight).reversed())
            .limit(TELLING)
            .map(Criterion::name)
            .toList());
  }

  private static String name(Design.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
