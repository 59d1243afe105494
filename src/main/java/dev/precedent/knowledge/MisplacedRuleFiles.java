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

  /** What people keep beside their rules, and nobody takes for one. */
  private static final Pattern NOTE =
      Pattern.compile(
          ".*\\.(md|txt|rst|adoc|pdf|docx?|png|jpe?g|svg)|(readme|license|notes?|todo)|thumbs\\.db|desktop\\.ini|.*~|#.*#");

  private static final Pattern SET_ASIDE =
      Pattern.compile(".*\\.(bak|old|orig|off|disabled|swp|tmp)");

  private MisplacedRuleFiles() {}

  static void find(Path folder, FaultCollector mistakes) {
    for (String part : List.of(KnowledgeFiles.RULES, KnowledgeFiles.CONTEXTS)) {
      for (Path file : KnowledgeFiles.under(folder.resolve(part), Integer.MAX_VALUE)) {
        String path = KnowledgeFiles.pathOf(folder, file);
        if (SET_ASIDE.matcher(KnowledgeFiles.nameOf(file)).matches()) {
          mistakes.warn(Fault.of(path, "a file of this name is not read."));
        } else if (!KnowledgeFiles.isRuleFile(file)) {
          misnamed(file).ifPresent(why -> mistakes.add(Fault.of(path, why)));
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
    for (Path file : KnowledgeFiles.under(folder, 1)) {
      String path = KnowledgeFiles.pathOf(folder, file);
      if (path.matches("(?i).*\\.bpmn.*")
          && !List.of(Knowledge.PROCESS, Knowledge.MAINTENANCE, Knowledge.RENEWAL).contains(path)) {
        mistakes.warn(
            Fault.of(
                path,
                "this process is not run. To answer with it, call it " + Knowledge.PROCESS + "."));
      }
    }
    for (Path file :
        KnowledgeFiles.under(folder.resolve(KnowledgeFiles.REFERENCE), Integer.MAX_VALUE)) {
      if (!KnowledgeFiles.isTable(file) && !NOTE.matcher(KnowledgeFiles.nameOf(file)).matches()) {
        mistakes.warn(
            Fault.of(
                KnowledgeFiles.pathOf(folder, file),
                "this is not read. Save a reference table as CSV or xlsx."));
      }
    }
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
    if (name.matches(".*\\.(drl|dmn)\\.(txt|xml)")) {
      return Optional.of(
          "a rule file must end in ."
              + name.substring(name.length() - 7, name.length() - 4)
              + ". Take "
              + name.substring(name.length() - 4)
              + " off its name.");
    } else if (name.matches(".*\\.(dslr?|rdslr)")) {
      return Optional.of(
          "a domain-specific language is not expanded. Write the rules in DRL, or as a decision"
              + " table.");
    } else if (name.contains(".bpmn")) {
      return Optional.of(
          "a process is not read from here. Call it "
              + Knowledge.PROCESS
              + ", beside domain.yaml.");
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
    if (table) {
      return Optional.of(ignored + "Call it " + stem + ".drl.csv.");
    } else if (KnowledgeFiles.isTable(file)) {
      return Optional.of(
          "a table of data is not read from here. Move it to " + KnowledgeFiles.REFERENCE + ".");
    }
    return NOTE.matcher(name).matches()
        ? Optional.empty()
        : Optional.of(
            "this would be ignored. Rules are read from *.drl, *.drl.csv, *.drl.xlsx and *.dmn."
                + " Move it out of rules/.");
  }
}
