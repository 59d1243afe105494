package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.decisions.NewValues;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheets;
import dev.precedent.inference.Addition;
import dev.precedent.inference.Extension;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.LearnedRenamer;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.InputException;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.drools.SheetRow;
import dev.precedent.rules.reference.ReferenceTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The published knowledge and its scenarios, as texts to edit. */
public final class Sources {
  final Knowledge knowledge;
  final Map<String, byte[]> files;

  private final Publisher publisher;

  Sources(Publisher publisher, Knowledge knowledge, Map<String, byte[]> scenarios) {
    this.publisher = publisher;
    this.knowledge = knowledge;
    files = new TreeMap<>(scenarios);
    files.putAll(knowledge.files());
  }

  /** Whether a path is that of a file which people write as text. */
  public static boolean isEditable(String path) {
    return Publisher.PATH.matcher(path).matches()
        && !path.equals(CalibrationFile.FILE)
        && path.matches(
            "(?i)[^/]*|(rules|contexts)/.*\\.(drl(\\.csv)?|dmn)|reference/.*\\.[ct]sv|tests/.*\\.ya?ml");
  }

  /** Those that can be edited, in order. */
  public List<String> paths() {
    return files.keySet().stream().filter(Sources::isEditable).toList();
  }

  /** Empty if there is no such file. */
  public String text(String path) {
    return KnowledgeFiles.text(path, files.getOrDefault(path, new byte[0]));
  }

  /** By path and sheet, the rows of the workbooks that hold decision tables. */
  public Map<String, Map<String, List<List<String>>>> workbooks() {
    Map<String, Map<String, List<List<String>>>> all = new TreeMap<>();
    knowledge.allRulePaths().stream()
        .filter(path -> path.toLowerCase(Locale.ROOT).endsWith(".xlsx"))
        .forEach(
            path ->
                SheetRow.ofWorkbook(path, knowledge.content(path))
                    .forEach(
                        (sheet, rows) ->
                            all.computeIfAbsent(path, any -> new LinkedHashMap<>())
                                .put(sheet, rows.stream().map(SheetRow::texts).toList())));
    return all;
  }

  /** The facts that its rules can match and insert. */
  public List<FactType> facts() {
    return new FactCatalog(
            knowledge.authored().vocabulary(),
            ReferenceTable.read(knowledge, any -> true, new FaultCollector()))
        .all();
  }

  public boolean isBuiltIn(String path) {
    return files.containsKey(path) && KnowledgeFiles.isBuiltIn(path, files.get(path));
  }

  /** These with other texts in some files, by their paths. An emptied file is removed. */
  public Amendment amend(Map<String, String> texts) {
    Map<String, byte[]> edited = new HashMap<>(files);
    texts.forEach((path, text) -> edit(edited, path, text.replace("\r\n", "\n")));
    return new Amendment(publisher, this, edited);
  }

  /** An attribute's keys in {@code domain.yaml}, as maps, lists and texts. */
  public Map<String, Object> keys(String attribute) {
    return DomainText.keys(
        text(Domain.FILE), knowledge.authored().vocabulary().require(attribute).name());
  }

  /**
   * These with other keys of some attributes, each a text or a list. An empty text removes its key.
   */
  public Amendment amendAttributes(Map<String, ? extends Map<String, ?>> keys) {
    String yaml = text(Domain.FILE);
    for (Map.Entry<String, ? extends Map<String, ?>> each : keys.entrySet()) {
      yaml =
          DomainText.withKeys(
              yaml,
              knowledge.authored().vocabulary().require(each.getKey()).name(),
              each.getValue());
    }
    return amend(Map.of(Domain.FILE, yaml));
  }

  /**
   * These with those of a file's new values and columns that are accepted. What was learned is
   * carried over.
   */
  public Amendment extend(Upload upload, ReadOptions options, Predicate<Addition> accepted) {
    return declaring(
        Extension.of(
                knowledge,
                Sheets.open(upload.source(), options, knowledge.authored()),
                options,
                accepted)
            .yaml());
  }

  /** These with one more value of a category. What was learned is carried over. */
  Amendment addingValue(String attribute, String value) {
    return declaring(NewValues.adding(knowledge, attribute, value));
  }

  private Amendment declaring(String yaml) {
    Map<String, byte[]> edited = new HashMap<>(files);
    edited.keySet().removeAll(knowledge.files().keySet());
    edited.putAll(LearnedRenamer.extended(knowledge, yaml).files());
    return new Amendment(publisher, this, edited);
  }

  /** A browser sends every line's end as CR LF, so a file keeps the ends that it had. */
  private void edit(Map<String, byte[]> edited, String path, String after) {
    String before = text(path);
    if (before.replaceAll("\r\n?", "\n").equals(after)) {
      return;
    } else if (!isEditable(path)) {
      throw new InputException(
          Spelling.quote(path)
              + " is no path of rules or scenarios, such as rules/dose.drl or tests/dose.yaml.");
    }
    if (after.isBlank() && !path.equals(Domain.FILE) && !isBuiltIn(path)) {
      edited.remove(path);
    } else {
      edited.put(
          path, (before.contains("\r\n") ? after.replace("\n", "\r\n") : after).getBytes(UTF_8));
    }
  }
}
