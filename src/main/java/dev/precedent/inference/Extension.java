package dev.precedent.inference;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Columns;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheet;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.inference.readers.Profile;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A {@code domain.yaml} with the new values and columns of a file added. Ranges never change, so
 * that past scores keep their meaning, and an ordinal gets only a band or a graded word whose place
 * is plain.
 *
 * @param yaml the new text
 * @param notes what was added
 */
public record Extension(String yaml, List<String> notes) {

  /** What a sheet would add to the knowledge's vocabulary. */
  public static List<Addition> offered(Knowledge knowledge, Sheet sheet, ReadOptions options) {
    List<Addition> offered = new ArrayList<>();
    var unused = of(knowledge, sheet, options, each -> !offered.add(each));
    return offered;
  }

  /** Extends the knowledge's {@code domain.yaml} by what is accepted of a sheet. */
  public static Extension of(
      Knowledge knowledge, Sheet sheet, ReadOptions options, Predicate<Addition> accepted) {
    Domain domain = knowledge.authored();
    Columns columns = new Columns(sheet, domain.vocabulary(), domain.files(), options);
    List<Integer> all =
        Stream.concat(columns.attributes().keySet().stream(), columns.strange().stream()).toList();
    Map<Integer, Profile> profiles = Profile.of(sheet, all, domain.files(), Progress.NONE);
    String yaml = knowledge.text(Domain.FILE);
    List<String> notes = new ArrayList<>();
    ColumnTyper typing = new ColumnTyper(sheet, domain.vocabulary().names());
    List<Attribute> fresh = new ArrayList<>();
    for (Map.Entry<Integer, Profile> column : profiles.entrySet()) {
      Attribute attribute = columns.attributes().get(column.getKey());
      if (attribute == null
          && !column.getValue().isBlank()
          && accepted.test(new Addition(sheet.label(column.getKey()), ""))) {
        fresh.add(
            typing.attribute(column.getKey(), column.getValue(), ColumnTyper.ColumnRole.NONE, ""));
      } else if (attribute != null
          && attribute.type() instanceof Type.Category category
          && !category.open()) {
        List<String> values =
            unlisted(category.symbols(), column.getValue()).stream()
                .filter(value -> accepted.test(new Addition(attribute.name(), value)))
                .toList();
        if (!values.isEmpty()) {
          yaml = DomainText.addValues(yaml, attribute.name(), values);
          notes.add("Added to " + attribute.name() + ": " + Spelling.list(values) + ".");
        }
      } else if (attribute != null && attribute.type() instanceof Type.Ordinal ordinal) {
        yaml =
            withGrades(
                yaml, attribute.name(), ordinal.symbols(), column.getValue(), accepted, notes);
      }
    }
    if (!fresh.isEmpty()) {
      List<InferredColumn> findings =
          settle(fresh, Domain.parse(yaml, domain.name()), sheet, options);
      yaml = DomainText.addAttributes(yaml, findings.stream().map(InferredColumn::entry).toList());
      findings.forEach(
          finding ->
              notes.add(
                  "Added the attribute "
                      + finding.attribute().name()
                      + (finding.leftOut().isEmpty()
                          ? "."
                          : ", left out of retrieval: " + finding.leftOut() + ".")));
    }
    typing
        .readings
        .values()
        .forEach(
            reading -> {
              notes.addAll(reading.notes());
              reading.doubts().forEach(doubt -> notes.add(doubt.column() + ": " + doubt.message()));
            });
    return new Extension(yaml, List.copyOf(notes));
  }

  private static String withGrades(
      String yaml,
      String name,
      Symbols listed,
      Profile profile,
      Predicate<Addition> accepted,
      List<String> notes) {
    List<String> placeable =
        unlisted(listed, profile).stream()
            .filter(
                value -> !MissingWords.isNoMeasurement(value) && !Numbers.read(value).isNumber())
            .toList();
    if (inOrder(listed, placeable).isEmpty()) {
      return yaml;
    }
    List<String> values =
        placeable.stream().filter(value -> accepted.test(new Addition(name, value))).toList();
    Optional<List<String>> all = inOrder(listed, values);
    if (values.isEmpty() || all.isEmpty()) {
      return yaml;
    }
    notes.add("Added to " + name + ", in its order: " + Spelling.list(values) + ".");
    return DomainText.withValues(yaml, name, all.get());
  }

  /** Empty unless the place of each value is plain, and the listed ones keep their order. */
  private static Optional<List<String>> inOrder(Symbols listed, List<String> values) {
    return ColumnReaders.inOrder(Stream.concat(listed.names().stream(), values.stream()).toList())
        .filter(
            ordered ->
                ordered.stream().filter(listed.names()::contains).toList().equals(listed.names()));
  }

  private static List<String> unlisted(Symbols listed, Profile profile) {
    Predicate<String> known = text -> listed.find(text).isPresent();
    return profile.values(listed::keyOf).stream()
        .map(spellings -> spellings.get(0))
        .filter(
            value ->
                !MissingWords.isNeverAValue(value)
                    && !known.test(value)
                    && !CellText.parts(value).stream().allMatch(known))
        .toList();
  }

  private static List<InferredColumn> settle(
      List<Attribute> fresh, Domain domain, Sheet sheet, ReadOptions options) {
    Vocabulary old = domain.vocabulary();
    Vocabulary wider = old.asking(Stream.concat(old.problem().stream(), fresh.stream()).toList());
    // The import itself reports the rows that are at fault.
    Sample sample =
        new Sample(
            new CaseReader(sheet, wider, domain.files(), options),
            wider,
            fault -> {},
            Progress.NONE);
    Map<String, String> leaks = new HashMap<>();
    old.solution()
        .forEach(solution -> leaks.putAll(LeakDetector.find(fresh, solution, sample.cases)));
    return fresh.stream()
        .map(
            attribute ->
                InferredColumn.of(
                    attribute,
                    sample,
                    false,
                    Screening.reason(attribute, sample)
                        .orElse(leaks.getOrDefault(attribute.name(), ""))))
        .toList();
  }
}
