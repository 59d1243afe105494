package dev.precedent.learning;

import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.similarity.Criterion;
import dev.precedent.statistics.neural.Trend;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the knowledge that is in use after a learning. */
final class Reporter {
  private final Examples all;
  private final DesignChoices tried;
  private final HeldOutResults before;
  private final HeldOutResults after;

  private final List<Preference> preferences;
  private final Supplier<Optional<LearnReport.Outlook>> outlook;

  Reporter(
      Examples all,
      List<Preference> preferences,
      DesignChoices tried,
      HeldOutResults before,
      HeldOutResults after,
      Supplier<Optional<LearnReport.Outlook>> outlook) {
    this.outlook = outlook;
    this.tried = tried;
    this.preferences = preferences;
    this.all = all;
    this.before = before;
    this.after = after;
  }

  LearnReport kept(Learned old, List<Trend> trends) {
    return report(
        LearnReport.Result.KEPT_LEARNED,
        old.similarity(),
        old.k(),
        old.vote(),
        old.network() != null,
        old.topics() != null,
        trends.stream().map(Trend::fit).toList(),
        List.of(),
        false,
        null);
  }

  LearnReport made(
      LearnedDraft draft, boolean better, boolean follows, LearnReport.@Nullable Review review) {
    return report(
        better ? LearnReport.Result.LEARNED : LearnReport.Result.KEPT_AUTHORED,
        draft.design().tuning(),
        draft.setting().k(),
        draft.setting().vote(),
        draft.design().network().isPresent(),
        !draft.design().topics().attributes().isEmpty(),
        draft.neural().trends(),
        Stream.concat(
                AdaptationText.summary(draft.adaptations()).stream(),
                draft.rules().stream().map(ValueRule::summary))
            .toList(),
        follows,
        review);
  }

  private LearnReport report(
      LearnReport.Result result,
      Tuning tuning,
      int k,
      @Nullable PrecedentSelection vote,
      boolean bayesian,
      boolean topics,
      List<Trend.Fit> trends,
      List<LearnReport.Rule> rules,
      boolean follows,
      LearnReport.@Nullable Review review) {
    Map<String, Double> weights = new LinkedHashMap<>();
    tuning.applyTo(all.domain).similarity().criteria().stream()
        .sorted(Comparator.comparingDouble(Criterion::weight).reversed())
        .forEach(each -> weights.put(each.name(), each.weight()));
    Map<String, String> virtual = new LinkedHashMap<>();
    tuning
        .attributes()
        .forEach(
            (name, tuned) ->
                Optional.ofNullable(tuned.formula())
                    .ifPresent(formula -> virtual.put(name, formula)));
    Map<String, String> measures = new LinkedHashMap<>();
    tuning
        .attributes()
        .forEach(
            (name, tuned) ->
                Optional.ofNullable(tuned.measure())
                    .map(Tuning.Local::written)
                    .ifPresent(measure -> measures.put(name, measure)));

    return new LearnReport(
        result,
        all.size(),
        before.trials.size(),
        before.figures(),
        after.figures(),
        new LearnReport.Method(
            k,
            tuning.minkowski(),
            vote == null ? 0 : vote.blend(),
            vote == null ? 0 : vote.embedding(),
            trends.stream().map(Trend.Fit::target).toList(),
            bayesian,
            topics,
            measures,
            Optional.ofNullable(vote)
                .map(PrecedentSelection::recent)
                .map(
                    recent ->
                        new LearnReport.Recency(
                            (int)
                                all.cases.stream()
                                    .filter(each -> each.dated() >= recent.since())
                                    .count(),
                            recent.times()))
                .orElse(null)),
        weights,
        all.domain.similarity().criteria().stream()
            .map(Criterion::name)
            .filter(name -> !weights.containsKey(name))
            .toList(),
        virtual,
        Dependencies.find(all),
        rules,
        new LearnReport.Preferences(
            preferences.size(), Feedback.met(tuning.applyTo(all.domain), preferences), follows),
        review,
        outlook.get().orElse(null),
        tried.count(),
        tried.followed().stream().map(LearningRun::label).toList());
  }
}
