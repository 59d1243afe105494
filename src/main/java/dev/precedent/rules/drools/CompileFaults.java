package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.drools.compiler.compiler.DescrBuildError;
import org.drools.compiler.compiler.FunctionError;
import org.drools.drl.ast.descr.RuleDescr;
import org.kie.internal.builder.KnowledgeBuilderError;
import org.kie.internal.jci.CompilationProblem;

/** Turns what Drools' compiler reports into the author's own lines and words. */
final class CompileFaults {
  private static final Pattern FIELD =
      Pattern.compile(
          "unable to resolve method using strict-mode: [\\w.$]*[.$](\\w+)\\.([$\\p{L}\\d_]+)\\(");
  private static final Pattern METHOD =
      Pattern.compile(
          "The method ([\\p{L}\\d_]+)\\(.*?\\) is undefined for the type (?:\\w+\\.)*(\\w+)");
  private static final Pattern SETTER =
      Pattern.compile(
          "The method (set[\\p{L}\\d_]+)\\((\\w+)\\) .* not applicable for the arguments"
              + " \\((.*)\\)");
  private static final Pattern CONSTRUCTOR =
      Pattern.compile("The constructor (?:\\w+\\.)*(\\w+)\\(.*\\) is undefined");
  private static final Pattern TYPE =
      Pattern.compile("Unable to resolve ObjectType '(\\w+)'|(\\w+) cannot be resolved to a type");
  private static final Pattern VARIABLE =
      Pattern.compile("([$\\p{L}\\d_]+) cannot be resolved( to a variable)?$");

  private static final Pattern ECHO =
      Pattern.compile("Field Reader does not exist|Unable to analyze expression '");
  private static final Pattern BINDING = Pattern.compile("([$\\p{L}][$\\p{L}\\d_]*)\\s*:(?!:)");

  private final RuleSources sources;
  private final FactCatalog facts;
  private final FaultCollector mistakes;

  /** Their names and those of their classes, which every rule imports and would be blamed for. */
  private final Set<String> faultyFunctions = new HashSet<>();

  /** A message in our words, and the word in the source that it is about. */
  private record Said(String culprit, String message) {}

  private CompileFaults(RuleSources sources, FactCatalog facts, FaultCollector mistakes) {
    this.sources = sources;
    this.facts = facts;
    this.mistakes = mistakes;
  }

  static void report(
      Collection<KnowledgeBuilderError> errors,
      RuleSources sources,
      FactCatalog facts,
      FaultCollector mistakes) {
    CompileFaults faults = new CompileFaults(sources, facts, mistakes);
    for (KnowledgeBuilderError error : errors) {
      if (error instanceof FunctionError failed) {
        String name = failed.getFunctionDescr().getName();
        faults.faultyFunctions.addAll(List.of(name, Names.capitalized(name)));
      }
    }
    errors.forEach(faults::report);
  }

  /** Drools' message, without its own positions, which are of generated code. */
  static String plain(String message) {
    return message
        .replaceAll(
            "\\[ERR \\d+] Line -?\\d+:-?\\d+ |Rule Compilation error |\\[Near : .*|\\[Line: \\d+,"
                + " Column: \\d+]|(?m)^\\s*\\^$",
            "")
        .replaceAll("\\s+", " ")
        .strip();
  }

  private void report(KnowledgeBuilderError error) {
    RuleFile file = sources.fileOf(error.getResource()).orElse(null);
    int[] lines = requireNonNullElse(error.getLines(), new int[0]);
    if (file == null) {
      mistakes.add(Fault.of("rules", plain(error.getMessage())));
      return;
    }
    int line = lines.length == 0 ? 1 : lines[0];
    Optional<RuleText> rule =
        sources.rules().values().stream()
            .filter(each -> each.file() == file && holds(each, error, line))
            .findFirst();
    if (error instanceof FunctionError failed
        && failed.getObject() instanceof CompilationProblem[] problems) {
      int body =
          CodeOutline.next(
              CodeOutline.mask(file.drl),
              file.drl.indexOf('{', failed.getFunctionDescr().getStartCharacter()) + 1);
      for (CompilationProblem problem : problems) {
        int at =
            file.lineAt(body)
                + Math.max(0, problem.getStartLine() - failed.getFunctionDescr().getOffset() - 1);
        add(
            file,
            at,
            failed.getFunctionDescr().getEndCharacter(),
            translate(problem.getMessage(), Set.of()));
      }
    } else if (rule.isEmpty()) {
      add(file, line, file.drl.length(), translate(error.getMessage(), Set.of()));
    } else if (error instanceof DescrBuildError failed
        && failed.getObject() instanceof CompilationProblem[] problems) {
      Stream.of(problems)
          .forEach(
              problem ->
                  inRule(
                      rule.get(),
                      rule.get().lineOfGenerated(problem.getStartLine()).orElse(line),
                      problem.getMessage()));
    } else {
      inRule(rule.get(), Math.max(line, rule.get().descr().getLine()), error.getMessage());
    }
  }

  private static boolean holds(RuleText rule, KnowledgeBuilderError error, int line) {
    return (error instanceof DescrBuildError failed
            && failed.getParentDescr() instanceof RuleDescr parent)
        ? parent.getName().equals(rule.name())
        : rule.descr().getLine() <= line
            && line <= rule.file().lineAt(rule.descr().getEndCharacter());
  }

  private void inRule(RuleText rule, int line, String message) {
    String conditions =
        sources.lineage(rule).stream()
            .map(
                each ->
                    CodeOutline.mask(each.file().text(each.descr()))
                        .replaceFirst("(?s)\\bthen\\b.*", ""))
            .collect(joining(" "));
    Set<String> bound =
        BINDING
            .matcher(conditions)
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toCollection(TreeSet::new));
    Said said = translate(message, bound);
    // A variable that the rule binds is missing only because its condition is at fault.
    if (!ECHO.matcher(message).lookingAt()
        && (!bound.contains(said.culprit) || said.message.startsWith("no attribute"))) {
      add(rule.file(), line, rule.descr().getEndCharacter(), said);
    }
  }

  private void add(RuleFile file, int line, int end, Said said) {
    boolean echo =
        faultyFunctions.contains(said.culprit)
            || faultyFunctions.stream()
                .anyMatch(name -> said.message.contains(FactModel.PACKAGE + "." + name));
    if (!echo) {
      mistakes.add(file.fault(file.startOf(line), end, said.culprit, "", said.message));
    }
  }

  private Said translate(String text, Set<String> bound) {
    Function<Pattern, Optional<MatchResult>> find =
        pattern -> pattern.matcher(text).results().findFirst();
    return find.apply(FIELD)
        .map(
            found ->
                found.group(2).startsWith("$")
                    ? noVariable(found.group(2), bound)
                    : noField(found.group(1), found.group(2), found.group(2)))
        .or(() -> find.apply(METHOD).map(found -> noMethod(found.group(2), found.group(1))))
        .or(() -> find.apply(SETTER).map(CompileFaults::wrongArgument))
        .or(
            () ->
                find.apply(CONSTRUCTOR)
                    .flatMap(found -> facts.find(found.group(1)))
                    .map(CompileFaults::wrongConstructor))
        .or(
            () ->
                find.apply(TYPE)
                    .map(
                        found ->
                            noFact(
                                requireNonNullElse(
                                    found.group(1), String.valueOf(found.group(2))))))
        .or(() -> find.apply(VARIABLE).map(found -> noVariable(found.group(1), bound)))
        .orElseGet(() -> new Said("", plain(text)));
  }

  private Said noFact(String name) {
    return new Said(
        name, "no fact " + Spelling.quote(name) + "." + Spelling.suggest(name, facts.names()));
  }

  private Said noVariable(String name, Set<String> bound) {
    String hint =
        facts.vocabulary().names().contains(name)
            ? " Bind it in a condition, as in $%s : %1$s.".formatted(name)
            : Spelling.suggest(name, bound);
    return new Said(
        name,
        "no variable "
            + Spelling.quote(name)
            + "."
            + (hint.isEmpty() ? " Bind it in a condition." : hint));
  }

  private Said noMethod(String owner, String method) {
    String field = WordUtils.uncapitalize(method.replaceFirst("^(get|set|is)", ""));
    if (owner.startsWith("Rule_")) {
      return new Said(
          method,
          "no function "
              + Spelling.quote(method)
              + "."
              + Spelling.suggest(
                  method, List.of("insert", "modify", "update", "delete", "percent", "rounded")));
    } else if (facts.find(owner).flatMap(type -> type.field(field)).isPresent()) {
      boolean bean = List.of("Problem", "Solution", "Precedent", "StoredCase").contains(owner);
      return new Said(
          method,
          "%s has no method %s. Read the field with %s()."
              .formatted(owner, method, bean ? "get" + Names.capitalized(field) : field));
    }
    return noField(owner, field, method);
  }

  private Said noField(String owner, String name, String culprit) {
    List<String> names =
        facts.find(owner).stream()
            .flatMap(type -> type.fields().stream())
            .map(Field::name)
            .toList();
    Vocabulary vocabulary = facts.vocabulary();
    String hint =
        vocabulary
            .find(name)
            .filter(attribute -> !names.contains(attribute.name()))
            .map(attribute -> vocabulary.inSolution(attribute) ? "Solution" : "Problem")
            .map(
                part ->
                    names.contains("problem")
                        ? " Write " + part.toLowerCase(Locale.ROOT) + "." + name + "."
                        : " It belongs to " + part + ".")
            .orElseGet(
                () ->
                    vocabulary.listed(name).isEmpty() && isValue(name)
                        ? " A value needs quotes: \"" + name + "\"."
                        : Spelling.suggest(name, names));
    return new Said(culprit, "no attribute " + Spelling.quote(name) + " in " + owner + "." + hint);
  }

  private boolean isValue(String name) {
    return facts.vocabulary().names().stream()
        .anyMatch(each -> facts.vocabulary().listed(each).contains(name));
  }

  private static Said wrongArgument(MatchResult found) {
    String setter = found.group(1);
    return new Said(
        setter,
        found.group(2).equals("Double") && found.group(3).matches("int|long|float")
            ? setter + " takes a decimal number: write 30.0 rather than 30, or cast with (double)."
            : "%s takes a %s, not (%s). \"precedent facts\" lists the types."
                .formatted(setter, found.group(2), found.group(3)));
  }

  private static Said wrongConstructor(FactType type) {
    String ways =
        type.inserts().isEmpty()
            ? type.name() + "(), and then its setters"
            : String.join(" or new ", type.inserts());
    return new Said(
        type.name(), "a " + type.name() + " is not made like this. Write new " + ways + ".");
  }
}
