package dev.precedent.cycle.revise;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.ProblemState;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.facts.Action;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the vocabulary and the problem itself demand of a decision. These are no policy: they hold
 * whichever rules a domain has.
 */
final class VocabularyChecks {
  private VocabularyChecks() {}

  /** Those that are known before any rule has fired. */
  static List<Action> of(AnswerContext context, ProblemState findings, List<String> required) {
    List<Action> actions = new ArrayList<>(0);
    for (String name : required) {
      actions.add(
          new Action.Ask(
              name,
              name
                  + (findings.problem().get(name).isKnown()
                      ? " needs a single value"
                      : " is required")));
    }
    aboutNewValues(context, findings).forEach(reason -> actions.add(new Action.Review(reason)));
    findings.elsewhere().doubts().forEach(reason -> actions.add(new Action.Review(reason)));
    return actions;
  }

  static List<String> aboutNewValues(AnswerContext context, ProblemState findings) {
    return findings.newValues().known().entrySet().stream()
        .map(
            each -> {
              String text = each.getValue().toString();
              List<String> near = Spelling.near(text, context.vocabulary().listed(each.getKey()));
              return "%s = %s is new, so the answer does without it%s"
                  .formatted(
                      each.getKey(),
                      Spelling.quote(text),
                      near.isEmpty() || each.getValue().isRegion()
                          ? ""
                          : " (it is spelt like " + Spelling.quote(near.get(0)) + ")");
            })
        .toList();
  }

  /**
   * What is lacking where rules count the days since a subject's earlier cases: a question for the
   * problem's date, or a review if that or an earlier one cannot be had.
   */
  static Optional<Action> ofHistory(
      AnswerContext context, ProblemState findings, List<Case> earlier) {
    String name = context.rules().historyDate().map(Attribute::name).orElse(null);
    if (name == null) {
      return Optional.empty();
    }
    String reason = "A rule counts the days since earlier cases, and ";
    if (!findings.problem().get(name).isKnown()) {
      return Optional.of(new Action.Ask(name, reason + "needs " + name));
    } else if (!findings.atPoint().get(name).isKnown()) {
      return Optional.of(new Action.Review(reason + name + " cannot be had"));
    }
    return earlier.stream()
        .filter(each -> !Similarity.tells(each.get(name)))
        .findFirst()
        .map(each -> new Action.Review(reason + "case " + each.id() + " has no " + name));
  }

  /** A review for each number of an answer that cannot be. */
  static List<Action> ofAnswer(AnswerContext context, Values solution) {
    return context.vocabulary().solution().stream()
        .flatMap(
            each ->
                each
                    .objection(solution.get(each.name()))
                    .map(why -> each.name() + " = " + why)
                    .stream())
        .<Action>map(Action.Review::new)
        .toList();
  }
}
