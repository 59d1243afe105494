package dev.precedent.knowledge;

import dev.precedent.model.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds rules that their name or their place would leave unread, which nothing else would show. */
final class MisplacedRuleFiles {
  private static final Pattern TABLE_HEAD = Pattern.compile("(?i)(?<![\\w ])RuleTable\\b");

  private MisplacedRuleFiles() {}

  static void find(Path folder, FaultCollector mistakes) {
    for (String part : List.of(KnowledgeFiles.RULES, KnowledgeFiles.CONTEXTS)) {
      for (Path file : KnowledgeFiles.under(folder.resolve(part), Integer.MAX_VALUE)) {
        if (!KnowledgeFiles.isRuleFile(file)) {
          misnamed(file)
              .ifPresent(why -> mistakes.add(Fault.of(KnowledgeFiles.pathOf(folder, file), why)));
        }
      }
    }
    Stream.concat(
            KnowledgeFiles.under(folder, 1).stream(),
            KnowledgeFiles.under(folder.resolve("rule"), 1).stream())
        .filter(KnowledgeFiles::isRuleFile)
        .map(file -> KnowledgeFiles.pathOf(folder, file))
        .forEach(
            path ->
                mistakes.add(Fault.of(path, "rules are read from rules/ only. Move it there.")));
  }

  static void findOutsideContexts(Set<String> paths, Domain domain, FaultCollector mistakes) {
    List<String> folders =
        domain.contexts().stream()
            .map(each -> KnowledgeFiles.CONTEXTS + each.name() + "/" + KnowledgeFiles.RULES)
            .toList();
    for (String path : paths) {
      if (path.startsWith(KnowledgeFiles.CONTEXTS)
          && folders.stream().noneMatch(path::startsWith)) {
        mistakes.add(
            Fault.of(
                path,
                "a context's rules belong in contexts/NAME/rules/, with NAME as under \"contexts\""
                    + " in domain.yaml."));
      }
    }
  }

  private static Optional<String> misnamed(Path file) {
    String name = KnowledgeFiles.nameOf(file);
    String stem = String.valueOf(file.getFileName()).replaceFirst("(?i)([._-]drl)?\\.\\w+$", "");
    String ignored = "a decision table of this name would be ignored. ";
    if (name.endsWith(".drl.txt")) {
      return Optional.of("a rule file must end in .drl. Take .txt off its name.");
    } else if (name.matches(".*\\.(dlr|rdrl|drools|rules?)")) {
      return Optional.of("a rule file must end in .drl. Call it " + stem + ".drl.");
    } else if (name.endsWith(".xlsx")) {
      return Optional.of(ignored + "Call it " + stem + ".drl.xlsx, or move it out of rules/.");
    } else if (name.matches(".*\\.(xls[mb]?|ods|numbers)")) {
      return Optional.of(ignored + "Save it as " + stem + ".drl.xlsx, or move it out of rules/.");
    }
    boolean table =
        name.matches(".*\\.(csv|tsv|csv\\.txt)")
            && TABLE_HEAD.matcher(KnowledgeFiles.text(name, KnowledgeFiles.bytes(file))).find();
    return table ? Optional.of(ignored + "Call it " + stem + ".drl.csv.") : Optional.empty();
  }
}
