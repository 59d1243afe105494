package dev.precedent;

import dev.precedent.knowledge.Domain;
import dev.precedent.maintenance.Maintainer;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.novelty.NovelGroup;
import dev.precedent.workspace.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The novel problems that have no confirmed outcome yet, in groups. There are none until the domain
 * has learned.
 */
public final class Novelties {
  private final Workspace workspace;

  /**
   * What naming a group did.
   *
   * @param attribute the category that has the class
   * @param name the class
   * @param cases the decisions that were confirmed as it, and so are its cases
   * @param left those that were not, each with why
   */
  public record Named(
      String attribute, String name, List<String> cases, Map<String, String> left) {}

  Novelties(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Those of two problems or more, the largest first. */
  public List<NovelGroup> groups() {
    return new Maintainer(workspace, Progress.NONE).novelGroups();
  }

  /**
   * Confirms every problem of a group as a class, which is added to {@code domain.yaml} if it is
   * new. What was learned stays in use, and its model of what is familiar takes the class in.
   *
   * @param group the id of any of its decisions
   */
  public Named name(String group, String name) {
    return name(membersOf(group), name);
  }

  /** The same for just these decisions. One that has got an outcome meanwhile keeps it. */
  public Named name(List<String> decisions, String name) {
    return name(
        () -> new Reasoner(workspace.as(workspace.caller())),
        decisions,
        name,
        attribute -> new VocabularyEditor(workspace).addValue(attribute, Spelling.clean(name)));
  }

  List<String> membersOf(String group) {
    return groups().stream()
        .map(NovelGroup::decisions)
        .filter(all -> all.contains(group.strip().toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.MISSING,
                    "decision " + Spelling.quote(group) + " is in no group of novel problems."));
  }

  static Named name(
      Supplier<Reasoner> current, List<String> ids, String typed, Consumer<String> addValueTo) {
    if (ids.isEmpty()) {
      throw new InputException("choose at least one problem to name.");
    }
    String name = Spelling.clean(typed);
    Limits.requireLabel("a class's name", name);
    Domain domain = Internals.domain(current.get());
    Attribute attribute =
        domain.vocabulary().solution().stream()
            .filter(each -> each.type() instanceof Type.Category)
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "the solution has no category, and so no classes. Confirm these problems"
                            + " one by one."));
    if (name.isEmpty() || domain.files().isUnknown(name)) {
      throw new InputException("a class needs a name, and one that does not mean unknown.");
    }
    List<Decision> decisions = ids.stream().map(current.get().decisions()::get).distinct().toList();
    Optional<Value> listed = attribute.type().listed().orElseThrow().find(name);
    if (listed.isEmpty() && !attribute.type().takesAnyText()) {
      addValueTo.accept(attribute.name());
    }
    // What was answered for the other attributes came from cases of another class.
    Map<String, Value> solution = new HashMap<>();
    domain.vocabulary().solution().forEach(each -> solution.put(each.name(), Value.UNKNOWN));
    solution.put(attribute.name(), listed.orElse(new Value.Symbol(name)));
    Map<String, String> left = new LinkedHashMap<>();
    for (Decision each : decisions) {
      Values held = each.outcome().map(Outcome::solution).orElse(Values.NONE);
      try {
        if (held.isEmpty()) {
          current
              .get()
              .confirm(
                  each.id(),
                  solution,
                  new Note("", "One of a group of novel problems, named together"));
        } else if (!held.get(attribute.name()).equals(solution.get(attribute.name()))) {
          left.put(each.id(), "it already has the outcome " + held + ".");
        }
      } catch (InputException | RuleException e) {
        left.put(each.id(), String.valueOf(e.getMessage()));
      }
    }
    return new Named(
        attribute.name(),
        listed.map(Value::toString).orElse(name),
        decisions.stream().map(Decision::id).filter(id -> !left.containsKey(id)).toList(),
        left);
  }
}
