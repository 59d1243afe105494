package dev.precedent.authoring;

import dev.precedent.calls.CallMaker;
import dev.precedent.formats.Columns;
import dev.precedent.formats.ConstraintText;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.knowledge.yaml.YamlFile;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Fault;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.regions.CaseAdmission;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the scenarios in a domain's {@code tests/}. */
final class ScenarioFiles {

  static final String STANDS_FOR = "standsFor";

  private final Domain domain;
  private final List<String> rules;
  private final String path;

  private ScenarioFiles(Domain domain, List<String> rules, String path) {
    this.domain = domain;
    this.rules = rules;
    this.path = path;
  }

  /** The sound scenarios, by file and line. The rules are all that a scenario may name. */
  static List<Scenario> read(
      Path folder, Domain domain, List<String> rules, FaultCollector mistakes) {
    List<Scenario> scenarios = new ArrayList<>();
    for (Path file :
        KnowledgeFiles.under(folder.resolve(KnowledgeFiles.SCENARIOS), Integer.MAX_VALUE)) {
      String path = KnowledgeFiles.pathOf(folder, file);
      if (KnowledgeFiles.nameOf(file).matches(".*\\.(ya?ml|json)")) {
        scenarios.addAll(
            read(
                path,
                KnowledgeFiles.text(path, KnowledgeFiles.bytes(file)),
                domain,
                rules,
                mistakes));
      } else if (KnowledgeFiles.nameOf(file).matches(".*\\.(ya?ml\\.txt|yalm)")) {
        mistakes.add(
            Fault.of(path, "a scenario file of this name would be ignored. End it in .yaml."));
      }
    }
    return scenarios;
  }

  /** The sound scenarios of one file, which holds one or a list of them. */
  static List<Scenario> read(
      String path, String text, Domain domain, List<String> rules, FaultCollector mistakes) {
    ScenarioFiles reader = new ScenarioFiles(domain, rules, path);
    return new YamlFile(path, text)
        .read(
            root ->
                (root.isList() ? root.items() : List.of(root))
                    .stream().map(reader::scenario).toList(),
            mistakes)
        .orElse(List.of());
  }

  static Value solutionValue(Domain domain, String name, Yaml given) {
    Map<String, ?> plain = plain(name, given);
    return given.at("", () -> new Inputs(domain).solution(plain)).values().iterator().next();
  }

  private Scenario scenario(Yaml entry) {
    entry.allow("name", "context", "cases", "problem", "date", "tasks", "confirm", "expect");
    Inputs inputs = new Inputs(domain);
    Vocabulary vocabulary = domain.vocabulary();
    Optional<Values> problem =
        entry
            .find("problem")
            .map(
                all ->
                    Values.of(
                        vocabulary.given(),
                        values(all.entries(), one -> inputs.lenientProblem(one).known())));
    Optional<Map<String, Value>> confirm =
        entry.find("confirm").map(all -> values(all.entries(), inputs::solution));
    Optional<List<Case>> cases = entry.find("cases").map(all -> cases(all, inputs));
    String context = entry.find("context").map(this::context).orElse("");
    Yaml expect = entry.require("expect");
    if (problem.isEmpty() && (cases.isEmpty() || confirm.isPresent())) {
      throw entry.fault("a scenario needs a problem or, to test maintenance, cases alone.");
    } else if (confirm.isPresent() && cases.isEmpty()) {
      throw entry.fault(
          "a scenario that confirms needs cases of its own; for none, write cases: {}.");
    }
    return new Scenario(
        entry.find("name").map(Yaml::text).orElse(path + ":" + entry.line()),
        path,
        entry.line(),
        context,
        problem,
        entry.find("date").map(day -> day.at("", () -> Days.parse(day.text()))),
        entry
            .find("tasks")
            .map(all -> all.items().stream().map(this::result).toList())
            .orElse(List.of()),
        cases,
        confirm,
        Expectations.read(expect, domain, rules, problem.isPresent(), confirm.isPresent()));
  }

  private TaskResult result(Yaml task) {
    task.allow("name", "findings", "error");
    Map<String, Value> findings =
        task.find("findings")
            .map(all -> values(all.entries(), one -> CallMaker.findings(domain, one).known()))
            .orElse(Map.of());
    return new TaskResult(
        "",
        task.require("name").text(),
        Wait.Kind.CALL,
        new Values(findings),
        task.find("error").map(Yaml::text).orElse(""),
        "",
        "",
        "",
        "",
        0);
  }

  private String context(Yaml given) {
    String name = given.text();
    return given.at("", () -> domain.context(name)).name();
  }

  /** Cases are a mapping by their ids, or a list and then numbered. */
  private List<Case> cases(Yaml all, Inputs inputs) {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    if (all.isList()) {
      all.items().forEach(item -> entries.put(Case.numbered(entries.size() + 1L), item));
    } else {
      entries.putAll(all.entries());
    }
    Vocabulary vocabulary = domain.vocabulary();
    List<Case> cases = new ArrayList<>();
    entries.forEach(
        (key, entry) -> {
          Map<String, Yaml> given = new LinkedHashMap<>(entry.entries());
          Function<String, Optional<Yaml>> extra =
              name ->
                  vocabulary.find(name).isPresent()
                      ? Optional.empty()
                      : Optional.ofNullable(given.remove(name));
          String id = extra.apply("id").map(Yaml::text).orElse(key);
          int count =
              extra.apply(STANDS_FOR).map(number -> number.whole(1, Case.MAX_STANDS_FOR)).orElse(1);
          Constraints constraints =
              extra
                  .apply(Columns.CONSTRAINTS)
                  .map(
                      listed ->
                          listed.isList()
                              ? Constraints.of(listed.items().stream().map(Yaml::text).toList())
                              : ConstraintText.read(listed.text()))
                  .orElse(Constraints.NONE);
          Map<String, Value> values =
              values(given, constraints.isEmpty() ? inputs::any : inputs::general);
          Case plain =
              new Case(
                  id,
                  Values.of(vocabulary.given(), values),
                  Values.of(vocabulary.solution(), values));
          Case made =
              entry.at("", () -> CaseAdmission.admit(plain.subjectTo(constraints), vocabulary));
          if (made.problem().isEmpty() || cases.stream().anyMatch(other -> other.id().equals(id))) {
            throw entry.fault(
                "a case needs an id of its own, and at least one value in its problem.");
          }
          cases.add(made.standingFor(count));
        });
    return cases;
  }

  private static Map<String, Value> values(
      Map<String, Yaml> entries, Function<Map<String, ?>, Map<String, Value>> reader) {
    Map<String, Value> values = new LinkedHashMap<>();
    entries.forEach(
        (name, given) -> {
          Map<String, ?> plain = plain(name, given);
          Map<String, Value> read = given.at("", () -> reader.apply(plain));
          if (read.keySet().stream().anyMatch(values::containsKey)) {
            throw given.fault(name + " is given twice.");
          }
          values.putAll(read);
        });
    return values;
  }

  private static Map<String, ?> plain(String name, Yaml given) {
    return Map.of(
        name,
        given.isNull()
            ? Value.UNKNOWN
            : given.isList()
                ? given.items().stream()
                    .map(item -> item.isMapping() ? item.plain() : item.text())
                    .toList()
                : given.text());
  }
}
