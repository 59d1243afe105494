package dev.precedent.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.cli.ConceptsCommand;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Numbers;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Adjusted;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows a decision: the answer first, then what it rests on. */
public final class DecisionPrinter {
  /** A new decision shows this many of its precedents and questions; explain shows all. */
  private static final int SHOWN = 5;

  private final Vocabulary vocabulary;
  private final Terminal terminal;

  public DecisionPrinter(Vocabulary vocabulary, Terminal terminal) {
    this.vocabulary = vocabulary;
    this.terminal = terminal;
  }

  public String headline(Decision decision) {
    String status = decision.status().toString().replace('-', ' ');
    String label = Character.toUpperCase(status.charAt(0)) + status.substring(1);
    Values solution = decision.solution();
    return label
        + ": "
        + (solution != null ? described(solution) : String.join("; ", decision.reasons()));
  }

  /** Shows a decision that was just made, and what can be done with it. */
  public void showNew(
      Decision decision, boolean stored, BiFunction<String, String, String> command) {
    show(decision, false);
    if (stored) {
      next(decision, command);
    } else {
      terminal.paragraph("A dry run: nothing was stored.");
    }
  }

  public void show(Decision decision, boolean withRecord) {
    terminal.line(headline(decision));
    if (decision.supersededBy() != null) {
      terminal.line("Superseded by decision " + decision.supersededBy() + ".");
    }
    if (decision.solution() != null) {
      terminal.line(
          "Confidence %s (%s), coverage %s"
              .formatted(
                  Numbers.percent(decision.confidence()),
                  decision.confidenceMeaning(),
                  Numbers.percent(decision.coverage())));
      decision
          .intervals()
          .forEach(
              (name, range) ->
                  terminal.line(
                      "%s lies from %s to %s, in %s of such answers"
                          .formatted(
                              name,
                              Texts.number(range.low()),
                              Texts.number(range.high()),
                              Numbers.percent(range.level()))));
      terminal.list("Sent to review because:", decision.reasons());
      ItemsPrinter.show(decision, vocabulary, terminal);
    }
    Values point = decision.point();
    if (point != null && !point.isEmpty() && decision.solution() != null) {
      terminal.paragraph(
          "Of the values that the problem allows, this is the answer at " + described(point) + ".");
    }
    if (!decision.unusual().isEmpty()) {
      terminal.paragraph(
          "Novelty "
              + Texts.score(decision.novelty())
              + "; unusual: "
              + Spelling.list(decision.unusual())
              + ".");
    }
    if (decision.concept() != null) {
      terminal.paragraph("Concept: " + ConceptsCommand.described(decision.concept()) + ".");
    }
    terminal.list(
        "Please also give:",
        decision.questions().stream().filter(Question::required).map(this::prompt).toList());
    terminal.list(
        "These would tell most:",
        decision.questions().stream()
            .filter(question -> !question.required() && question.information() >= 0.01)
            .limit(withRecord ? Long.MAX_VALUE : SHOWN)
            .map(this::prompt)
            .toList());
    terminal.list("Received:", decision.process().tasks().stream().map(this::received).toList());
    if (decision.process().waits().size() > 1
        || decision.process().waits().stream().anyMatch(wait -> !wait.groups().isEmpty())) {
      waits(decision);
    }
    terminal.list(
        "Verdicts:",
        decision.outcomes().stream()
            .map(outcome -> Texts.time(outcome.at()) + " UTC: " + outcome(outcome))
            .toList());
    if (!withRecord) {
      terminal.list(
          "Outside the declared range:",
          vocabulary.given().stream()
              .filter(attribute -> attribute.isOutOfRange(decision.problem().get(attribute.name())))
              .map(
                  attribute ->
                      attribute.name()
                          + " = "
                          + decision.problem().get(attribute.name())
                          + " ("
                          + attribute.describeValues()
                          + ")")
              .toList());
    } else {
      terminal.paragraph("Problem: " + described(decision.given()));
      terminal.list("At the time:", decision.warnings());
    }
    if (decision.candidates().size() > 1
        && (decision.items().isEmpty() || vocabulary.hasClasses())) {
      TextTable candidates = new TextTable("Candidates", "Support").alignRight(1);
      decision
          .candidates()
          .forEach(
              each ->
                  candidates.row(
                      each.solution().isEmpty()
                          ? "(unknown)"
                          : described(each.solution().without(decision.items().keySet())),
                      Numbers.percent(each.support())));
      terminal.table(candidates);
    }
    evidence(decision, withRecord ? Integer.MAX_VALUE : SHOWN);
    if (withRecord) {
      terminal.paragraph(
          "Decision %s, for %s, made %s UTC with knowledge %s%s at revision %d."
              .formatted(
                  decision.id(),
                  decision.date(),
                  Texts.time(decision.created()),
                  decision.knowledge(),
                  decision.context().isEmpty() ? "" : " in context " + decision.context(),
                  decision.revision()));
      terminal.line("Steps: " + String.join(", ", decision.steps()) + ".");
    }
  }

  /** What a decision's process waits for. */
  public void waits(Decision decision) {
    terminal.list(
        "It waits for:",
        Stream.concat(Approvals.open(decision).stream(), decision.process().waits().stream())
            .distinct()
            .map(Wait::described)
            .toList());
  }

  private String received(TaskResult task) {
    return task.kind()
        + " "
        + Spelling.quote(task.name())
        + (task.findings().isEmpty() ? "" : ": " + described(task.findings()))
        + (task.error().isEmpty() ? "" : ": error " + task.error())
        + (task.note().isEmpty() ? "" : " (" + task.note() + ")");
  }

  /** The precedents with the greatest shares, and the rules that fired. */
  private void evidence(Decision decision, int most) {
    ToDoubleFunction<Precedent> share = precedent -> requireNonNull(precedent.share());
    List<Precedent> rest =
        decision.precedents().stream()
            .sorted(Comparator.comparingDouble(share).reversed())
            .skip(most)
            .toList();
    Set<String> unshown = rest.stream().map(Precedent::id).collect(Collectors.toSet());
    if (!decision.precedents().isEmpty()) {
      PrecedentsPrinter.show(
          decision.precedents().stream().filter(each -> !unshown.contains(each.id())).toList(),
          Adjusted.among(decision.rules()),
          terminal);
    }
    if (!rest.isEmpty()) {
      terminal.paragraph(
          "Not shown: %s with %s of the vote. explain and --json give all."
              .formatted(
                  Spelling.count(rest.size(), "more precedent"),
                  Numbers.percent(rest.stream().mapToDouble(share).sum())));
    }
    firings(
        decision.rules().stream()
            .filter(
                each ->
                    each.changes().isEmpty()
                        || !each.changes().stream()
                            .allMatch(change -> unshown.contains(change.precedent())))
            .toList());
  }

  private void next(Decision decision, BiFunction<String, String, String> command) {
    String id = decision.id();
    String values =
        id
            + vocabulary.solution().stream()
                .map(attribute -> " " + attribute.name() + "=VALUE")
                .collect(joining());
    String stored = "Stored as decision " + id + ". ";
    switch (decision.status()) {
      case NEEDS_REVIEW ->
          terminal.commands(
              stored + "It waits for one of:",
              List.of(
                  command.apply("review accept", id),
                  command.apply("review correct", values),
                  command.apply("review reject", id)));
      case SOLVED ->
          terminal.commands(
              stored + "When the outcome is known, say that it was right, or what held:",
              List.of(command.apply("confirm", id), command.apply("confirm", values)));
      case ABSTAINED ->
          terminal.commands(
              stored + "When the outcome is known, make it a case:",
              List.of(command.apply("confirm", values)));
      case NEEDS_INFORMATION -> {
        if (decision.waits()) {
          terminal.commands(
              stored + "It goes on with:",
              decision.process().waits().stream()
                  .map(
                      wait ->
                          wait.kind() == Wait.Kind.MESSAGE
                              ? command.apply(
                                  "message",
                                  id + " '" + wait.name().replace("'", "'\\''") + "' NAME=VALUE")
                              : command.apply("resume", id))
                  .distinct()
                  .toList());
        } else {
          terminal.paragraph(
              stored + "Solve again with more values. For one that cannot be had, give NAME='*'.");
        }
      }
    }
  }

  public String outcome(Outcome outcome) {
    String verb = outcome.verdict() + "ed";
    Values solution = outcome.solution();
    Values proposed = outcome.proposed();
    String kept =
        outcome.retained() != null
            ? "Retained as case " + outcome.retained()
            : "Not retained" + (outcome.discarded().isEmpty() ? "" : ": " + outcome.discarded());
    return verb
        + (outcome.by().isEmpty() ? "" : " by " + outcome.by())
        + (solution == null ? "" : " as " + described(solution))
        + (proposed == null || proposed.equals(solution)
            ? ""
            : "; the answer had been " + described(proposed))
        + (outcome.reason().isEmpty() ? "" : " (" + outcome.reason() + ")")
        + ". "
        + kept
        + ".";
  }

  private void firings(List<Firing> firings) {
    TextTable table = new TextTable("Rules fired", "File", "What it did");
    Firing previous = null;
    for (Firing firing : firings) {
      List<String> effects =
          firing.isAdjustment()
              ? Adjusted.among(List.of(firing)).stream().map(Adjusted::effect).toList()
              : Stream.concat(
                      firing.changes().stream().map(DecisionPrinter::change),
                      firing.actions().stream())
                  .toList();
      boolean again = previous != null && previous.name().equals(firing.name());
      table.row(
          again ? "" : firing.name(),
          again ? "" : firing.file(),
          effects.isEmpty() ? "no change" : String.join("; ", effects));
      previous = firing;
    }
    terminal.tableOr(table, "No rule fired.");
  }

  private static String change(Firing.Change change) {
    return (change.precedent() == null ? "" : change.precedent() + ": ")
        + change.attribute()
        + " "
        + ItemChanges.between(change.from(), change.to())
            .orElseGet(() -> Texts.value(change.from()) + " → " + Texts.value(change.to()));
  }

  private String described(Values values) {
    return values.known().entrySet().stream()
        .map(
            entry ->
                (entry.getKey()
                        + " = "
                        + Texts.brief(entry.getValue())
                        + " "
                        + vocabulary.find(entry.getKey()).map(Attribute::unit).orElse(""))
                    .strip())
        .collect(joining(", "));
  }

  private String prompt(Question question) {
    String name = question.attribute();
    return name
        + vocabulary
            .find(name)
            .map(attribute -> " (" + attribute.describeValues() + ")")
            .orElse("");
  }
}
