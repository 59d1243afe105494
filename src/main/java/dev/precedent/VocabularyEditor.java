package dev.precedent;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.DomainRenamer;
import dev.precedent.knowledge.DomainText;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.Learned;
import dev.precedent.knowledge.LearnedRenamer;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Formula;
import dev.precedent.model.InputException;
import dev.precedent.model.Mistakes;
import dev.precedent.model.Names;
import dev.precedent.model.Origin;
import dev.precedent.model.Renaming;
import dev.precedent.model.Spelling;
import dev.precedent.model.Symbols;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Vocabulary;
import dev.precedent.regions.Admission;
import dev.precedent.store.BatchTable;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Changes a domain's vocabulary, and carries its cases, its measures and what was learned along.
 * Each change is a batch that {@link Maintenance#undo} takes back. Rules are listed, not edited.
 */
public final class VocabularyEditor {
  private final Workspace workspace;

  VocabularyEditor(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * Renames an attribute. If {@code domain.yaml} already has the new name and not the old, only the
   * cases follow.
   */
  public VocabularyChange rename(String attribute, String name) {
    return change(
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
          return renaming(
              old,
              new Renaming(
                  byHand ? attribute : vocabulary.require(attribute).name(),
                  byHand ? vocabulary.require(name).name() : name,
                  Map.of()));
        });
  }

  /** Removes an attribute. Its values stay in the cases' history. */
  public VocabularyChange remove(String attribute) {
    return change(
        old ->
            renaming(
                old,
                new Renaming(old.authored().vocabulary().require(attribute).name(), "", Map.of())));
  }

  /**
   * Gives some values of an attribute one spelling: a new one renames, and one that it has merges.
   */
  public VocabularyChange renameValues(String attribute, List<String> values, String spelling) {
    return change(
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
          List<String> sources = values.stream().map(Spelling::clean).map(asListed).toList();
          sources.forEach(
              value ->
                  mapping.put(
                      value,
                      sources.contains(asListed.apply(target)) && sources.size() == 1
                          ? target
                          : asListed.apply(target)));
          Renaming renaming = new Renaming(found.name(), found.name(), mapping);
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
          return renaming(old, renaming);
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
    return change(
        old -> {
          String yaml = DomainText.addAttribute(old.text(Domain.FILE), name, definition);
          Domain after = parse(yaml, old);
          Map<String, Value> given =
              value.isEmpty() ? Map.of() : new Inputs(after).any(Map.of(name, value));
          return new Edit(yaml, Optional.empty(), each -> after.vocabulary().edit(each, given));
        });
  }

  /** Adds a value to the list of a category or a set. */
  public VocabularyChange addValue(String attribute, String value) {
    return change(
        old -> new Edit(NewValues.adding(old, attribute, value), Optional.empty(), each -> each));
  }

  private record Edit(String yaml, Optional<Renaming> renaming, UnaryOperator<Case> cases) {}

  private static Edit renaming(Knowledge old, Renaming renaming) {
    return new Edit(
        DomainRenamer.apply(old.text(Domain.FILE), old.authored().vocabulary(), renaming),
        Optional.of(renaming),
        each -> {
          UnaryOperator<String> nameOf =
              word ->
                  word.equalsIgnoreCase(renaming.attribute())
                      ? renaming.attribute()
                      : old.authored().vocabulary().nameOf(word);
          if (renaming.name().isEmpty()
              && each.constraints().texts().stream()
                  .anyMatch(text -> renaming.touches(text, nameOf))) {
            throw new InputException(
                "a constraint of case "
                    + Spelling.quote(each.id())
                    + " reads "
                    + renaming.attribute()
                    + ". Edit or retire that case first.");
          }
          return renaming.apply(each, nameOf);
        });
  }

  private VocabularyChange change(Function<Knowledge, Edit> editor) {
    return workspace.writeWithFolder(
        tables -> {
          Knowledge old = Knowledge.read(workspace.folder());
          Edit edit = editor.apply(old);
          Domain domain = parse(edit.yaml, old);
          Map<String, String> learned =
              LearnedRenamer.apply(
                  old, edit.renaming.orElse(new Renaming("", "", Map.of())), domain);
          Knowledge next = old.declaring(edit.yaml).measuring(learned);
          List<Case> changed = carry(edit, domain.vocabulary(), tables);
          if (changed.isEmpty() && edit.yaml.equals(old.text(Domain.FILE))) {
            throw new InputException(
                "neither " + Domain.FILE + " nor any case has that name, so nothing was changed.");
          }
          tables.knowledge().keep(old);
          tables.knowledge().use(next, "vocabulary");
          workspace.record(
              tables,
              "knowledge.vocabulary",
              next.version(),
              Spelling.count(changed.size(), "case"));
          try (Revision revision = tables.revise(workspace.caller.name())) {
            changed.forEach(each -> revision.put(each, new Origin("vocabulary", "", null)));
            tables
                .batches()
                .add(
                    new BatchTable.Batch(
                        revision.number(),
                        "change of the vocabulary",
                        old.version(),
                        next.version()));
            edit.renaming.ifPresent(
                each ->
                    tables
                        .batches()
                        .renamed(
                            revision.number(),
                            each,
                            each.inverse(old.authored().vocabulary().listed(each.attribute()))));
          }
          Map<String, String> scenarios =
              edit.renaming
                  .map(each -> scenarios(workspace.folder(), old.authored().vocabulary(), each))
                  .orElse(Map.of());
          workspace.rewrite(tables, next, scenarios);
          return new VocabularyChange(
              changed.size(),
              edit.renaming.map(renaming -> mentions(old, renaming)).orElse(List.of()),
              Stream.concat(
                      edit.renaming
                          .map(renaming -> notes(old, next, renaming).stream())
                          .orElseGet(() -> next.policy().renewal().stream()),
                      scenarios.keySet().stream().map(path -> "Changed " + path + " too."))
                  .toList());
        });
  }

  /**
   * The scenario files that a renaming changes, by their paths. A removal leaves them to their
   * author.
   */
  static Map<String, String> scenarios(Path folder, Vocabulary vocabulary, Renaming renaming) {
    Map<String, String> changed = new TreeMap<>();
    ServerEdits.scenariosIn(folder)
        .forEach(
            (path, content) -> {
              String text = KnowledgeFiles.text(path, content);
              new Mistakes()
                  .attempt(() -> DomainRenamer.scenarios(text, vocabulary, renaming))
                  .filter(renamed -> !renaming.name().isEmpty() && !renamed.equals(text))
                  .ifPresent(renamed -> changed.put(path, renamed));
            });
    return changed;
  }

  private List<String> notes(Knowledge old, Knowledge next, Renaming renaming) {
    List<String> notes = new ArrayList<>();
    if (isCalibrated(old) && !isCalibrated(next)) {
      notes.add(
          "What was measured could follow only in part: confidence is no longer calibrated, and no"
              + " answer skips review. Run learn again.");
    }
    Domain domain = next.authored();
    if (renaming.merges(old.authored().vocabulary().listed(renaming.attribute()))) {
      Stream.concat(
              domain.vocabulary().problem().stream()
                  .flatMap(each -> Stream.ofNullable(each.formula())),
              domain.contexts().stream().flatMap(each -> Stream.ofNullable(each.cases())))
          .filter(formula -> formula.inputs().contains(renaming.attribute()))
          .map(Formula::text)
          .distinct()
          .forEach(text -> notes.add("Check that this still means what it should: " + text));
    }
    DomainFiles.seeds(workspace.folder())
        .forEach(
            seed ->
                notes.add(
                    seed.getFileName()
                        + " still has the old names. Before it fills another store, replace it with"
                        + " an export."));
    return List.copyOf(notes);
  }

  private static boolean isCalibrated(Knowledge knowledge) {
    return knowledge.policy().calibration().flatMap(each -> each.level(1)).isPresent();
  }

  private static List<Case> carry(Edit edit, Vocabulary vocabulary, Tables tables) {
    List<Case> changed = new ArrayList<>();
    tables
        .cases()
        .page(
            0,
            Long.MAX_VALUE,
            each -> {
              Case after = edit.cases.apply(each);
              if (after.problem().isEmpty()) {
                throw new InputException(
                    "case "
                        + Spelling.quote(each.id())
                        + " would have no value left in its problem. Retire it first.");
              } else if (!after.equals(each)) {
                changed.add(admitted(after, vocabulary));
              }
            });
    return changed;
  }

  private static Case admitted(Case changed, Vocabulary vocabulary) {
    try {
      return Admission.admit(changed, vocabulary);
    } catch (InputException e) {
      throw new InputException(
          "nothing was changed, since in case "
              + Spelling.quote(changed.id())
              + " that would give "
              + e.getMessage(),
          e);
    }
  }

  private static Domain parse(String yaml, Knowledge old) {
    try {
      return Domain.parse(yaml, old.authored().name());
    } catch (InputException e) {
      throw new InputException("nothing was changed, since that would give " + e.getMessage(), e);
    }
  }

  /**
   * The lines of the domain's own rules and processes that have an old name, as a word or in an
   * accessor.
   */
  private static List<String> mentions(Knowledge old, Renaming renaming) {
    Stream<String> names =
        renaming.values().isEmpty()
            ? Stream.of(
                renaming.attribute(),
                "get" + Names.capitalized(renaming.attribute()),
                "set" + Names.capitalized(renaming.attribute()))
            : renaming.values().keySet().stream();
    Pattern word =
        Pattern.compile(
            names
                .map(Pattern::quote)
                .collect(joining("|", "(?<![\\p{L}\\d_$])(", ")(?![\\p{L}\\d_])")));
    List<String> found = new ArrayList<>();
    for (String path : old.files().keySet()) {
      if (path.toLowerCase(Locale.ROOT).endsWith(".xlsx")) {
        found.add(path + ": a workbook, which was not searched");
      } else if (!path.equals(Domain.FILE)
          && !path.startsWith(Learned.FOLDER)
          && !old.isBuiltIn(path)) {
        List<String> lines = old.text(path).lines().map(String::strip).toList();
        IntStream.range(0, lines.size())
            .filter(
                i ->
                    word.matcher(lines.get(i).replaceFirst("^(//.*|rule\\s+(\"[^\"]*\"|\\S+))", ""))
                        .find())
            .forEach(i -> found.add(path + ":" + (i + 1) + ": " + lines.get(i)));
      }
    }
    return found;
  }
}
