package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Fault;
import dev.precedent.rules.WrittenRule;
import dev.precedent.rules.reference.ReferenceTable;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.io.ByteArrayResource;
import org.jspecify.annotations.Nullable;
import org.kie.api.io.Resource;

/**
 * Some rule files, parsed. Drools fires rules of equal salience in the order of loading, so the
 * files go by what their rules say: what a file or a rule is called then changes no answer.
 */
public final class RuleSources {
  private static final Pattern HEADER = Pattern.compile("\\brule\\h+\"([^\"\\\\\\n]+)\"");

  /** By name, in that order, and without queries. */
  private final Map<String, RuleText> rules = new LinkedHashMap<>();

  /** The rules that a syntax error left out. */
  private final List<WrittenRule> unread = new ArrayList<>();

  private final Map<String, Parsed> byKey = new HashMap<>();
  private final List<Parsed> files = new ArrayList<>();
  private final Knowledge knowledge;
  private final Supplier<Map<String, String>> helpers = new Lazy<>(this::readHelpers);

  /** The key is what Drools knows the file by; a workbook's sheets share a path. */
  record Parsed(RuleFile file, PackageDescr descr, String key) {
    /** The built-in files, or what replaces them, come first, and the learned one last. */
    private int rank() {
      int builtIn = KnowledgeFiles.builtInRules().indexOf(file.path());
      return builtIn >= 0 ? builtIn : Integer.MAX_VALUE - (file.ours() ? 0 : 1);
    }

    private String content() {
      return descr.getRules().stream()
          .map(rule -> new RuleText(file, rule).body())
          .collect(joining());
    }
  }

  public RuleSources(Knowledge knowledge, List<String> paths, FaultCollector mistakes) {
    this.knowledge = knowledge;
    for (String path : paths) {
      if (KnowledgeFiles.isModel(path)) {
        continue;
      }
      if (path.toLowerCase(Locale.ROOT).endsWith(".drl")) {
        boolean ours = knowledge.isBuiltIn(path) || path.startsWith(Learned.FOLDER);
        add(RuleFile.of(path, knowledge.text(path), ours), mistakes);
      } else {
        mistakes
            .attempt(() -> DecisionTable.read(knowledge, path, mistakes))
            .ifPresent(sheets -> sheets.forEach(sheet -> add(sheet, mistakes)));
      }
    }
    Set<String> off = knowledge.authored().rules().off().keySet();
    files.stream()
        .filter(each -> KnowledgeFiles.builtInRules().contains(each.file.path()))
        .forEach(each -> each.descr.getRules().removeIf(rule -> off.contains(rule.getName())));
    refuseTwins(mistakes);
    sortFiles();
    for (Parsed each : files) {
      each.descr.getRules().stream()
          .filter(RuleDescr::isRule)
          .forEach(rule -> rules.put(rule.getName(), new RuleText(each.file, rule)));
    }
    for (Parsed each : files) {
      HEADER
          .matcher(CodeOutline.uncommented(each.file.drl))
          .results()
          .filter(header -> !rules.containsKey(header.group(1)) && !off.contains(header.group(1)))
          .forEach(
              header ->
                  unread.add(
                      new WrittenRule(
                          header.group(1),
                          each.file.path(),
                          each.file.lineAt(header.start()),
                          "",
                          false,
                          "")));
    }
  }

  /** First without their numbers and texts, so that the edit of a limit moves no file. */
  private void sortFiles() {
    Map<String, String> contents = new HashMap<>();
    Map<String, String> outlines = new HashMap<>();
    Function<Parsed, String> content =
        each -> contents.computeIfAbsent(each.key, any -> each.content());
    files.sort(
        Comparator.comparingInt(Parsed::rank)
            .thenComparing(
                each ->
                    outlines.computeIfAbsent(
                        each.key,
                        any -> CodeOutline.mask(content.apply(each)).replaceAll("[\\d.\\s]", "")))
            .thenComparing(content));
  }

  /** Whether a name stands in the code of any author's file. */
  boolean mention(String name) {
    Pattern word = CodeOutline.word(name);
    return files.stream()
        .anyMatch(
            each ->
                !each.file.ours()
                    && each.file.drl.contains(name)
                    && word.matcher(CodeOutline.mask(each.file.drl)).find());
  }

  public List<WrittenRule> unread() {
    return unread;
  }

  public Map<String, RuleText> rules() {
    return rules;
  }

  /** Adds a file of declarations or queries. */
  void add(RuleFile file, FaultCollector mistakes) {
    String key = byKey.containsKey(file.path()) ? file.path() + "#" + files.size() : file.path();
    PackageDescr descr =
        DrlReader.read(file, new ByteArrayResource(new byte[0]).setSourcePath(key), mistakes);
    // Each of its rules has these by now. All files share a package, whose own would reach the
    // others.
    descr.getAttributes().clear();
    byKey.put(key, new Parsed(file, descr, key));
    files.add(requireNonNull(byKey.get(key)));
  }

  List<Parsed> files() {
    return files;
  }

  Optional<RuleFile> fileOf(@Nullable Resource resource) {
    return Optional.ofNullable(resource)
        .map(Resource::getSourcePath)
        .map(byKey::get)
        .map(Parsed::file);
  }

  /**
   * The text of a rule, of those that it extends, and of the functions, queries, constants and
   * tables that they use at any depth.
   */
  public String codeOf(RuleText rule) {
    Map<String, String> unseen = new TreeMap<>(helpers.get());
    StringBuilder text = new StringBuilder();
    lineage(rule).forEach(part -> text.append(CodeOutline.oneLine(part.file().text(part.descr()))));
    for (boolean found = true; found; ) {
      Optional<String> called =
          unseen.keySet().stream()
              .filter(name -> CodeOutline.word(name).matcher(text).find())
              .findFirst();
      called.ifPresent(name -> text.append(unseen.remove(name)));
      found = called.isPresent();
    }
    return text.toString();
  }

  /** By name, a text that changes with each constant and each reference table. */
  public static Map<String, String> data(Knowledge knowledge) {
    Map<String, String> texts = new TreeMap<>();
    knowledge
        .authored()
        .rules()
        .constants()
        .forEach((name, value) -> texts.put(name, " " + Constants.spelt(value)));
    knowledge
        .tablePaths()
        .forEach(
            path ->
                texts.put(
                    ReferenceTable.nameOf(path),
                    " table_" + KnowledgeFiles.version(Map.of(path, knowledge.content(path)))));
    return texts;
  }

  private Map<String, String> readHelpers() {
    Map<String, String> texts = data(knowledge);
    for (Parsed each : files) {
      each.descr
          .getFunctions()
          .forEach(
              function ->
                  texts.put(function.getName(), CodeOutline.oneLine(each.file.text(function))));
      each.descr.getRules().stream()
          .filter(RuleDescr::isQuery)
          .forEach(query -> texts.put(query.getName(), CodeOutline.oneLine(each.file.text(query))));
    }
    return texts;
  }

  /** A rule's own conditions, after those of the rules that it extends. */
  List<RuleText> lineage(RuleText rule) {
    List<RuleText> line = new ArrayList<>();
    for (RuleText each = rule;
        each != null && !line.contains(each);
        each = rules.get(each.descr().getParentName())) {
      line.add(0, each);
    }
    return line;
  }

  /**
   * Drools would keep whichever it loads last. Of a built-in rule's twin, the author's is blamed.
   */
  private void refuseTwins(FaultCollector mistakes) {
    Map<String, Fault> first = new HashMap<>();
    for (Parsed each :
        files.stream().sorted(Comparator.comparing(any -> !any.file.ours())).toList()) {
      BiPredicate<String, BaseDescr> isTwin =
          (what, part) -> {
            Fault other = first.putIfAbsent(what, each.file.fault(part.getLine(), ""));
            if (other != null) {
              mistakes.add(
                  each.file.fault(
                      part.getLine(),
                      "%s is also at %s:%d. Give it another name."
                          .formatted(what, other.file(), other.line())));
            }
            return other != null;
          };
      each.descr.getRules().removeIf(rule -> isTwin.test("rule \"" + rule.getName() + '"', rule));
      each.descr
          .getFunctions()
          .removeIf(function -> isTwin.test("function " + function.getName(), function));
    }
  }
}
