package dev.precedent.authoring;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Decision;
import dev.precedent.model.Item;
import dev.precedent.model.Numbers;
import dev.precedent.model.Outcome;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what a scenario expects. */
final class Expectations {
  /** Numbers that differ by less than this part are the same, computed in another order. */
  private static final double ROUNDING = 1e-9;

  private static final List<String> OF_DECISIONS =
      List.of("status", "solution", "within", "reasons", "asks");

  private final Domain domain;
  private final Vocabulary vocabulary;
  private final List<String> rules;
  private final List<Expectation> all = new ArrayList<>();

  private Expectations(Domain domain, List<String> rules) {
    this.domain = domain;
    vocabulary = domain.vocabulary();
    this.rules = rules;
  }

  static List<Expectation> read(
      Yaml expect, Domain domain, List<String> rules, boolean solves, boolean confirms) {
    expect.allow(
        "status",
        "solution",
        "within",
        "reasons",
        "asks",
        "fired",
        "notFired",
        "retained",
        "proposals");
    Expectations read = new Expectations(domain, rules);
    expect
        .entries()
        .forEach(
            (key, entry) -> {
              if (OF_DECISIONS.contains(key) && !solves) {
                throw entry.fault(key + " needs a problem in the scenario.");
              } else if (key.equals("retained") && !confirms) {
                throw entry.fault("retained needs confirm in the scenario.");
              } else if (key.equals("proposals") && solves) {
                throw entry.fault(
                    "proposals come from maintenance, which runs in a scenario without a problem.");
              }
              read.add(key, entry, expect.find("within").map(Yaml::nonNegative).orElse(0.0));
            });
    if (read.all.isEmpty()) {
      throw expect.fault(
          "the scenario expects nothing. Give a status, a solution or the rules that are fired.");
    }
    return List.copyOf(read.all);
  }

  private void add(String key, Yaml entry, double within) {
    switch (key) {
      case "status" -> status(entry);
      case "solution" -> solution(entry, within);
      case "fired", "notFired" -> items(entry).forEach(item -> firing(item, key.equals("fired")));
      case "reasons" -> reasons(entry);
      case "asks" -> asks(entry);
      case "retained" ->
          equal(
              entry,
              key,
              String.valueOf(entry.truth()),
              seen -> String.valueOf(seen.outcome().map(Outcome::retained).isPresent()));
      case "proposals" ->
          equal(
              entry,
              key,
              items(entry).stream()
                  .map(item -> item.text().replaceAll("\\s+", " "))
                  .toList()
                  .toString(),
              seen ->
                  seen.proposals().stream()
                      .map(
                          each -> (each.operation() + " " + String.join(" ", each.cases())).strip())
                      .toList()
                      .toString());
      default -> {}
    }
  }

  private void status(Yaml entry) {
    String wanted =
        entry.word(Stream.of(Status.values()).map(Status::toString).toArray(String[]::new));
    all.add(
        new Expectation(
            entry.line(),
            "status",
            wanted,
            "",
            seen ->
                seen.decision()
                    .filter(made -> !made.status().toString().equals(wanted))
                    .map(Expectations::statusOf)));
  }

  private void solution(Yaml entry, double within) {
    if (entry.isNull()) {
      equal(
          entry,
          "solution",
          "none",
          seen -> seen.decision().map(Decision::solution).map(Values::toString).orElse("none"));
      return;
    }
    entry
        .entries()
        .forEach(
            (name, given) -> {
              Attribute attribute = given.at("", () -> vocabulary.require(name));
              Value wanted = ScenarioFiles.solutionValue(domain, name, given);
              all.add(
                  new Expectation(
                      given.line(),
                      "solution." + attribute.name(),
                      shown(wanted)
                          + (within > 0 && wanted instanceof Value.Real
                              ? " ± " + Numbers.exact(within)
                              : ""),
                      "",
                      seen -> {
                        Decision made = seen.decision().orElseThrow();
                        Values solution = made.solution();
                        return solution == null
                            ? Optional.of("no solution: " + statusOf(made))
                            : Optional.of(solution.get(attribute.name()))
                                .filter(got -> !isNear(wanted, got, within))
                                .map(Expectations::shown);
                      }));
            });
  }

  private void firing(Yaml item, boolean wanted) {
    String name = item.text();
    if (!rules.contains(name)) {
      throw item.fault("no rule " + Spelling.quote(name) + "." + Spelling.suggest(name, rules));
    }
    Function<Boolean, String> words = fired -> fired ? "fired" : "not fired";
    all.add(
        new Expectation(
            item.line(),
            "rule \"" + name + '"',
            words.apply(wanted),
            wanted ? name : "",
            seen ->
                Optional.of(seen.fired().contains(name))
                    .filter(fired -> fired != wanted)
                    .map(words)));
  }

  /** Each is a part of some reason. An empty list wants none. */
  private void reasons(Yaml entry) {
    Function<Observed, List<String>> given = seen -> seen.decision().orElseThrow().reasons();
    if (items(entry).isEmpty()) {
      equal(entry, "reasons", "[]", given.andThen(Object::toString));
    }
    for (Yaml item : items(entry)) {
      String part = item.text();
      all.add(
          new Expectation(
              item.line(),
              "reasons",
              "one with " + Spelling.quote(part),
              "",
              seen ->
                  Optional.of(given.apply(seen))
                      .filter(reasons -> reasons.stream().noneMatch(each -> each.contains(part)))
                      .map(Object::toString)));
    }
  }

  private void asks(Yaml entry) {
    List<String> wanted = new ArrayList<>();
    for (Yaml item : items(entry)) {
      String name = item.text();
      wanted.add(item.at("", () -> vocabulary.require(name)).name());
    }
    equal(
        entry,
        "asks",
        new TreeSet<>(wanted).toString(),
        seen ->
            seen.decision().orElseThrow().questions().stream()
                .filter(Question::required)
                .map(Question::attribute)
                .sorted()
                .toList()
                .toString());
  }

  private void equal(Yaml entry, String subject, String wanted, Function<Observed, String> actual) {
    all.add(
        new Expectation(
            entry.line(),
            subject,
            wanted,
            "",
            seen -> Optional.of(actual.apply(seen)).filter(got -> !got.equals(wanted))));
  }

  /** One item may stand without its brackets. */
  private static List<Yaml> items(Yaml entry) {
    return entry.isList() ? entry.items() : entry.isNull() ? List.of() : List.of(entry);
  }

  private static boolean isNear(Value wanted, Value got, double within) {
    return (wanted instanceof Value.Real a && got instanceof Value.Real b)
        ? Math.abs(a.value() - b.value()) <= within + ROUNDING * Math.abs(a.value())
        : wanted.equals(got)
            || (wanted instanceof Value.Items some
                && got instanceof Value.Items all
                && some.items()
                    .equals(all.items().stream().map(each -> Item.parse(each).name()).toList()));
  }

  private static String shown(Value value) {
    return value.isKnown() ? value.toString() : "unknown";
  }

  private static String statusOf(Decision decision) {
    return decision.status()
        + (decision.reasons().isEmpty() ? "" : " (" + String.join("; ", decision.reasons()) + ")");
  }
}
