package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.decisions.NewValues;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.LearnedRenamer;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

  /** It changes whenever any of the files does. */
  String stamp() {
    return KnowledgeFiles.version(files);
  }

  /** Those that can be edited, in order. */
  public List<String> paths() {
    return files.keySet().stream().filter(Sources::isEditable).toList();
  }

  /** Empty if there is no such file. */
  public String text(String path) {
    return KnowledgeFiles.text(path, files.getOrDefault(path, new byte[0]));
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

  /** These with one more value of a category. What was learned is carried over. */
  Amendment addingValue(String attribute, String value) {
    String yaml = NewValues.adding(knowledge, attribute, value);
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
