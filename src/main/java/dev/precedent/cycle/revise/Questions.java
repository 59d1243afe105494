package dev.precedent.cycle.revise;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.ProblemState;
import dev.precedent.cycle.Purpose;
import dev.precedent.model.Question;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What one problem could still say, and which of that is worth waiting for. */
final class Questions {
  /** A finding that tells fewer bits is unlikely to change an answer. */
  private static final double TELLING = 0.02;

  /** So many findings are asked for at once. */
  private static final int AT_ONCE = 3;

  private final AnswerContext context;
  private final ProblemState findings;
  private final Values problem;
  private final Purpose purpose;
  private final Supplier<List<Question>> ranked;

  /** The problem is the one that is compared, with its virtual values. */
  Questions(AnswerContext context, ProblemState findings, Values problem, Purpose purpose) {
    this.context = context;
    this.findings = findings;
    this.problem = problem;
    this.purpose = purpose;
    ranked =
        new Lazy<>(
            () ->
                QuestionRanker.rank(
                        context.policy(),
                        context.cases(),
                        context.query(findings.compared()),
                        problem,
                        context.spreads(),
                        purpose.asks())
                    .stream()
                    .filter(each -> !findings.newValues().get(each.attribute()).isKnown())
                    .toList());
  }

  /** The required attributes that lack a single value. */
  List<String> required() {
    return context.vocabulary().given().stream()
        .filter(each -> each.checks().required())
        .map(Attribute::name)
        .filter(
            name ->
                !(findings.problem().get(name) instanceof Value.Point)
                    && !findings.newValues().get(name).isKnown())
        .toList();
  }

  /** Whether a person should judge the problem as it is, however little it covers. */
  private boolean isExcused() {
    return isDescribed() || !findings.newValues().isEmpty();
  }

  /** Whether the problem has a free text that is compared. */
  private boolean isDescribed() {
    return context.policy().given().readsTexts()
        && context.policy().given().criteria().stream()
            .anyMatch(
                each ->
                    each.attribute().type() instanceof Type.Prose
                        && problem.get(each.name()).isKnown());
  }

  /** Those that would bring coverage to its threshold. */
  List<String> missing() {
    return QuestionRanker.toReach(
        context.policy(), isExcused() ? 0 : context.policy().minCoverage(), problem, ranked);
  }

  /**
   * Those that could well change an answer that is in doubt. A person looks instead, once the
   * caller has said that some finding cannot be had, or has described the matter.
   */
  List<String> telling(Certainty certainty) {
    if (!purpose.asks() || !findings.settled().isEmpty() || isDescribed()) {
      return List.of();
    } else if (!certainty.needs().isEmpty() || !certainty.isOpen()) {
      return certainty.needs();
    }
    return ranked.get().stream()
        .filter(each -> each.information() >= TELLING)
        .limit(AT_ONCE)
        .map(Question::attribute)
        .toList();
  }

  /**
   * What is asked for, in order. The other unknown attributes follow, unless a rule wants a
   * particular one.
   *
   * @param usual those that the built-in rules would ask for
   */
  List<Question> list(List<String> asked, List<String> usual) {
    Map<String, Question> rest = new LinkedHashMap<>();
    if (!findings.elsewhere().doubts().isEmpty()) {
      findings.regions().forEach(name -> rest.put(name, question(name, 0, false)));
    }
    ranked.get().forEach(question -> rest.put(question.attribute(), question));
    List<Question> questions = new ArrayList<>();
    for (String name : asked) {
      Question known = rest.remove(name);
      questions.add(question(name, known == null ? 0 : known.information(), true));
    }
    if (usual.containsAll(asked)) {
      questions.addAll(rest.values());
    }
    return List.copyOf(questions);
  }

  private Question question(String name, double information, boolean required) {
    return new Question(
        name, information, context.policy().domain().costs().ofAsking(name), required);
  }
}
