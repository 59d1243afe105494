package dev.precedent;

import dev.precedent.authoring.VocabularyMigration;
import dev.precedent.decisions.NewValues;
import dev.precedent.formats.Inputs;
import dev.precedent.inference.Addition;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.workspace.Workspace;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Changes a domain's vocabulary, and carries its cases, its measures and what was learned along.
 * Each change is a batch that {@link Maintenance#undo} takes back. Rules are listed, not edited.
 */
public final class VocabularyEditor {
  private final Workspace workspace;
  private final VocabularyMigration migration;

  VocabularyEditor(Workspace workspace) {
    this.workspace = workspace;
    migration = new VocabularyMigration(workspace);
  }

  /**
   * What something that a file would add is called today, if it is an earlier name of this domain.
   */
  public Optional<String> successor(Addition addition) {
    return workspace
        .store()
        .read(tables -> tables.batches().successor(addition.attribute(), addition.value()));
  }

  /**
   * Renames an attribute. If {@code domain.yaml} already has the new name and not the old, only the
   * cases follow.
   */
  public VocabularyChange rename(String attribute, String name) {
    return migration.change(
        old -> {
          Vocabulary vocabulary = old.authored().vocabulary();
          boolean byHand =
              vocabulary.find(attribute).isEmpty() && vocabulary.find(name).isPresent();
          if (!Names.isUsable(name)) {
            throw new InputException(
                Spelling.quote(name) + " cannot be a name in rules. Try " + Names.from(name) + ".");
          } else if (!byHand
              && vocabulary
                  .find(name)
                  .filter(other -> !other.equals(vocabulary.require(attribute)))
                  .isPresent()) {
            throw new InputException(name + " already names an attribute.");
          }
          return VocabularyMigration.renaming(
              old,
              new Renaming(
                  byHand ? attribute : vocabulary.require(attribute).name(),
                  byHand ? vocabulary.require(name).name() : name,
                  Map.of()));
        });
  }

  /** Removes an attribute. Its values stay in the cases' history. */
  public VocabularyChange remove(String attribute) {
    return migration.change(
        old ->
            VocabularyMigration.renaming(
                old,
                new Renaming(old.authored().vocabulary().require(attribute).name(), "", Map.of())));
  }

  /**
   * Gives some values of an attribute one spelling: a new one renames, and one that it has merges.
   */
  public VocabularyChange renameValues(String attribute, List<String> values, String spelling) {
    List<String> worded = migration.inAllWordings(attribute, values);
    return migration.change(
        old -> {
          Attribute found = old.authored().vocabulary().require(attribute);
          Symbols listed = found.type().listed().orElse(null);
          String target = Spelling.clean(spelling);
          if (listed == null || target.isEmpty()) {
            throw new InputException(
                "only a value of a category, an ordinal or a set can be renamed, and not to"
                    + " nothing.");
          }
          Map<String, String> mapping = new LinkedHashMap<>();
          UnaryOperator<String> asListed =
              value -> listed.find(value).map(Value::toString).orElse(value);
          List<String> sources = worded.stream().map(Spelling::clean).map(asListed).toList();
          sources.forEach(
              value ->
                  mapping.put(
                      value,
                      sources.contains(asListed.apply(target)) && sources.size() == 1
                          ? target
                          : asListed.apply(target)));
          Renaming renaming =
              new Renaming(
                  found.name(),
                  found.name(),
                  mapping,
                  found.type() instanceof Type.Tags tags && tags.isOrdered());
          List<String> order = listed.names().stream().map(renaming::value).toList();
          String merged = asListed.apply(target);
          if (found.type() instanceof Type.Ordinal
              && order.contains(merged)
              && order.lastIndexOf(merged) - order.indexOf(merged)
                  >= Collections.frequency(order, merged)) {
            throw new InputException(
                "only neighbouring values of an ordinal can be merged; "
                    + found.name()
                    + " has "
                    + Spelling.list(listed.names())
                    + ".");
          }
          return VocabularyMigration.renaming(old, renaming);
        });
  }

  /**
   * Adds an attribute to the problem.
   *
   * @param definition its entry in {@code domain.yaml}, such as {@code {type: number, range: [0,
   *     10]}}
   * @param value what the stored cases get, spelt as in a problem; empty for unknown
   */
  public VocabularyChange add(String name, String definition, String value) {
    return migration.change(
        old -> {
          String yaml = DomainText.addAttribute(old.text(Domain.FILE), name, definition);
          Domain after = VocabularyMigration.parse(yaml, old);
          Map<String, Value> given =
              value.isEmpty() ? Map.of() : new Inputs(after).any(Map.of(name, value));
          return new VocabularyMigration.Edit(
              yaml, Optional.empty(), each -> after.vocabulary().edit(each, given));
        });
  }

  /** Adds a value to the list of a category or a set. */
  public VocabularyChange addValue(String attribute, String value) {
    return migration.change(
        old ->
            new VocabularyMigration.Edit(
                NewValues.adding(old, attribute, value), Optional.empty(), each -> each));
  }
}
