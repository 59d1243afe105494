package dev.precedent.authoring;

import static java.util.stream.Collectors.joining;

import dev.precedent.VocabularyChange;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.LearnedRenamer;
import dev.precedent.knowledge.yaml.DomainRenamer;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Page;
import dev.precedent.model.Value;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.regions.CaseAdmission;
import dev.precedent.similarity.text.Wording;
import dev.precedent.store.BatchTable;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries a change of the vocabulary through the cases, the scenarios and what was learned, in one
 * transaction.
 */
public final class VocabularyMigration {
  private static final int PAGE = 500;

  private final Workspace workspace;

  /** The new {@code domain.yaml}, the names that differ in it, and what becomes of each case. */
  public record Edit(String yaml, Optional<Renaming> renaming, UnaryOperator<Case> cases) {}

  public VocabularyMigration(Workspace workspace) {
    this.workspace = workspace;
  }

  public static Edit renaming(Knowledge old, Renaming renaming) {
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

  /**
   * Some values and, if they are items of the solution, every other wording in which a case has
   * them.
   */
  public List<String> inAllWordings(String attribute, List<String> values) {
    Domain domain = workspace.general().knowledge().authored();
    Set<String> all = new LinkedHashSet<>(values);
    domain
        .composite(domain.vocabulary().nameOf(attribute))
        .ifPresent(
            composite -> {
              Set<String> keys =
                  values.stream()
                      .map(each -> composite.key(Wording.of(each)))
                      .collect(Collectors.toSet());
              workspace
                  .general()
                  .cases()
                  .forEach(
                      row -> {
                        if (row.value(composite.name()) instanceof Value.Items held) {
                          held.items().stream()
                              .map(Wording::of)
                              .filter(item -> keys.contains(composite.key(item)))
                              .forEach(item -> all.add(item.item.name()));
                        }
                      });
            });
    return List.copyOf(all);
  }

  public VocabularyChange change(Function<Knowledge, Edit> editor) {
    return workspace.writeWithKnowledge(
        tables -> {
          Knowledge old = workspace.home().read(tables);
          Edit edit = editor.apply(old);
          Domain domain = parse(edit.yaml, old);
          Map<String, String> learned =
              LearnedRenamer.apply(
                  old, edit.renaming.orElse(new Renaming("", "", Map.of())), domain);
          Knowledge next = old.declaring(edit.yaml).measuring(learned);
          Revision revision = tables.revise(workspace.caller().name());
          int changed = carry(edit, domain.vocabulary(), tables, revision);
          if (changed == 0 && edit.yaml.equals(old.text(Domain.FILE))) {
            throw new InputException(
                "neither " + Domain.FILE + " nor any case has that name, so nothing was changed.");
          }
          tables.knowledge().keep(old);
          tables.knowledge().use(next, "vocabulary");
          workspace.record(
              tables, "knowledge.vocabulary", next.version(), Spelling.count(changed, "case"));
          try (revision) {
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
                  .map(
                      each ->
                          DomainRenamer.scenarios(
                              workspace.home().files(tables), old.authored().vocabulary(), each))
                  .orElse(Map.of());
          workspace.rewrite(tables, next, scenarios);
          return new VocabularyChange(
              changed,
              edit.renaming.map(renaming -> mentions(old, renaming)).orElse(List.of()),
              Stream.concat(
                      edit.renaming
                          .map(renaming -> notes(old, next, renaming).stream())
                          .orElseGet(() -> next.policy().renewal().stream()),
                      scenarios.keySet().stream().map(path -> "Changed " + path + " too."))
                  .toList());
        });
  }

  public static Domain parse(String yaml, Knowledge old) {
    try {
      return Domain.parse(yaml, old.authored().name());
    } catch (InputException e) {
      throw new InputException("nothing was changed, since that would give " + e.getMessage(), e);
    }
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
    workspace.home().folder().stream()
        .flatMap(folder -> DomainFiles.seeds(folder).stream())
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

  /** Goes page by page, so that the cases need not fit the heap, and tells how many it changed. */
  private static int carry(Edit edit, Vocabulary vocabulary, Tables tables, Revision revision) {
    int changed = 0;
    for (Page<Case> page = tables.cases().after(0, PAGE);
        !page.items().isEmpty();
        page = tables.cases().after(page.next(), PAGE)) {
      for (Case each : page.items()) {
        Case after = edit.cases.apply(each);
        if (after.problem().isEmpty()) {
          throw new InputException(
              "case "
                  + Spelling.quote(each.id())
                  + " would have no value left in its problem. Retire it first.");
        } else if (!after.equals(each)) {
          revision.put(admitted(after, vocabulary), new Origin("vocabulary", "", null));
          changed++;
        }
      }
    }
    return changed;
  }

  private static Case admitted(Case changed, Vocabulary vocabulary) {
    try {
      return CaseAdmission.admit(changed, vocabulary);
    } catch (InputException e) {
      throw new InputException(
          "nothing was changed, since in case "
              + Spelling.quote(changed.id())
              + " that would give "
              + e.getMessage(),
          e);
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
          && !old.measuredFiles().containsKey(path)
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
