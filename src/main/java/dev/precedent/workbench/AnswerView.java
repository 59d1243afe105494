package dev.precedent.workbench;

import static j2html.TagCreator.br;
import static j2html.TagCreator.button;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Candidate;
import dev.precedent.model.Decision;
import dev.precedent.model.Interval;
import dev.precedent.model.Numbers;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.similarity.Similarity;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A decision's answer, its rivals, and what it still wants to know. */
record AnswerView(PageRequest request, Decision decision, ValueLabels words) {
  private static final int SHOWN = 5;

  /** Past the first question, less than this, in bits, is not worth asking for. */
  private static final double TELLING = 0.01;

  /** With less of the weight than this, an answer rests on little. */
  private static final double THIN = 0.5;

  /** For findings that are still being entered. */
  DomContent live() {
    if (decision.problem().isEmpty()) {
      return each(
          Widgets.empty("No findings yet", "The likely answers appear here as you enter them."),
          questions("A good first question"));
    }
    return each(
        answer(
            decision.status() == Status.NEEDS_REVIEW
                ? Widgets.chip("Will go to review", "needs-review")
                : Widgets.status(decision.status())),
        questions("Best next question"),
        iff(
            decision.status() == Status.NEEDS_INFORMATION,
            Widgets.note(
                "If that cannot be had, tick so below the findings, and a person will look.")));
  }

  /** The same in a line; empty without findings. */
  String glance() {
    return decision.problem().isEmpty()
        ? ""
        : (decision.solution() == null ? "" : words.brief(decision.solution()) + " · ")
            + ValueLabels.status(decision.status());
  }

  DomContent stored() {
    return each(
        answer(DecisionsScreen.standing(DecisionSummary.of(decision))),
        Widgets.list(
            "It asked for",
            decision.questions().stream()
                .filter(Question::required)
                .map(each -> words.title(each.attribute()))
                .toList()),
        Widgets.list(
            "What would tell most",
            decision.outcomes().isEmpty() && !isEnded()
                ? worthAsking().stream()
                    .filter(each -> !each.required())
                    .map(each -> words.title(each.attribute()))
                    .toList()
                : List.of()));
  }

  /** How much of what could be known the answer rests on; nothing if that is all. */
  private DomContent basis() {
    List<Attribute> findings = words.vocabulary().given();
    long given =
        findings.stream()
            .filter(each -> Similarity.tells(decision.problem().get(each.name())))
            .count();
    boolean thin = decision.coverage() < THIN;
    return iff(
        given < findings.size() && decision.coverage() < 1,
        Widgets.box(
            thin ? "basis thin" : "basis",
            p(
                "It rests on %s%d of %s, with %s of the weight."
                    .formatted(
                        thin ? "only " : "",
                        given,
                        Spelling.count(findings.size(), "finding"),
                        Numbers.percent(decision.coverage()))),
            Widgets.bar(decision.coverage(), "Weight of the findings given")));
  }

  private boolean isEnded() {
    return decision.supersededBy() != null
        || decision.outcomes().stream().anyMatch(each -> each.verdict() == Verdict.REJECT);
  }

  private DomContent answer(DomContent status) {
    Values solution = decision.solution();
    Values point = requireNonNullElse(decision.point(), Values.NONE);
    boolean replaced =
        decision.outcomes().stream()
            .anyMatch(each -> each.verdict() == Verdict.CORRECT && each.corrects());
    return each(
        p(status).withClass("chips"),
        solution == null ? p("No answer").withClass("verdict") : solution(solution, replaced),
        iff(
            solution != null && !replaced,
            p(
                strong("Confidence " + Numbers.percent(decision.confidence())),
                br(),
                small(Names.capitalized(decision.confidenceMeaning()) + "."))),
        basis(),
        iff(
            !point.isEmpty() && decision.solution() != null,
            Widgets.note(
                "Of the values that the findings allow, this is the answer at "
                    + words.some(point, Integer.MAX_VALUE)
                    + ".")),
        candidates(
            replaced || isEnded()
                ? "As the precedents had voted"
                : solution == null ? "Leaning towards" : "Ranked answers"),
        Widgets.list(
            isEnded()
                ? "Why it had waited"
                : solution == null ? "Why there is no answer" : "Why a person should look",
            decision.reasons()),
        iff(
            !decision.unusual().isEmpty(),
            div(
                h3("Unlike the known cases in"),
                p(
                    words.some(
                        decision
                            .problem()
                            .only(
                                decision.unusual().stream()
                                    .map(words.vocabulary()::require)
                                    .toList()),
                        Integer.MAX_VALUE)))),
        decision.concept() == null
            ? text("")
            : div(
                h3("Concept"),
                Widgets.box(
                    "concept alone", PatternsScreen.described(request, words, decision.concept()))),
        Widgets.warnings(
            words.vocabulary().given().stream()
                .filter(each -> each.isOutOfRange(decision.problem().get(each.name())))
                .map(each -> each.title() + " is outside the usual " + each.describeValues() + ".")
                .toList()));
  }

  private DomContent solution(Values solution, boolean replaced) {
    return dl(each(
            solution.known().entrySet(),
            each -> {
              Interval range = replaced ? null : decision.intervals().get(each.getKey());
              Optional<Attribute> composite =
                  words
                      .vocabulary()
                      .find(each.getKey())
                      .filter(words.vocabulary().composites()::contains);
              return div(
                      dt(words.title(each.getKey())),
                      composite.isPresent() && each.getValue() instanceof Value.Items items
                          ? dd(ItemsView.answer(request, decision, composite.get(), items))
                          : dd(words.value(each.getKey(), each.getValue())).withClass("verdict"),
                      composite
                          .map(attribute -> ItemsView.nearMisses(request, decision, attribute))
                          .orElse(text("")),
                      range == null
                          ? text("")
                          : dd(
                              small(
                                  "From %s to %s, in %s of such answers"
                                      .formatted(
                                          Texts.number(range.low()),
                                          Texts.number(range.high()),
                                          Numbers.percent(range.level())))))
                  .withCondClass(composite.isPresent(), "composite");
            }))
        .withClass("solution");
  }

  private DomContent candidates(String title) {
    List<Candidate> ranked =
        decision.candidates().stream()
            .map(
                each ->
                    new Candidate(
                        each.solution()
                            .without(
                                decision.solution() == null ? Set.of() : decision.items().keySet()),
                        each.support()))
            .filter(each -> !each.solution().isEmpty())
            .limit(SHOWN)
            .toList();
    return iff(
        !ranked.isEmpty(),
        div(
            h3(title),
            ol(each(
                    ranked,
                    each ->
                        li(
                            span(words.brief(each.solution())),
                            span(Numbers.percent(each.support())),
                            Widgets.bar(each.support(), "Share of the vote"))))
                .withClass("ranking"),
            iff(decision.calibrated(), small("Each bar is a share of the precedents' vote."))));
  }

  private List<Question> worthAsking() {
    return decision.questions().stream()
        .filter(
            each ->
                each.required()
                    || each.information() >= TELLING
                    || each.equals(decision.questions().get(0)))
        .limit(3)
        .toList();
  }

  private DomContent questions(String title) {
    List<Question> worth = worthAsking();
    return iff(
        !worth.isEmpty(),
        div(
            h3(title),
            Widgets.box(
                "questions",
                each(
                    worth,
                    each ->
                        button(words.title(each.attribute()) + "?")
                            .withType("button")
                            .withData("focus", Fields.name(each.attribute()))))));
  }
}
