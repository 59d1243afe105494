package dev.precedent.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Attribute;
import dev.precedent.model.RuleException;
import dev.precedent.model.Spelling;
import dev.precedent.model.Vocabulary;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.drl.parser.ParserError;
import org.jspecify.annotations.Nullable;
import org.kie.api.definition.rule.Rule;
import org.kie.api.io.Resource;
import org.kie.internal.builder.KnowledgeBuilderError;

/** Turns what Drools reports into {@code file:line: message}. */
final class RuleFaults {
  private static final Pattern FIELD =
      Pattern.compile(
          "unable to resolve method using strict-mode: [\\w.$]*\\.(\\w+)\\.([\\p{L}\\d_]+)\\(");
  private static final Pattern ACCESSOR =
      Pattern.compile(
          "The method ((?:get|set|is)([\\p{L}\\d_]+))\\(.*?\\) is undefined for the type (\\w+)");
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile(
          "The method (set[\\p{L}\\d_]+)\\(Double\\) .* not applicable for the arguments"
              + " \\((?:int|long)\\)");
  private static final Pattern TYPE =
      Pattern.compile("Unable to resolve ObjectType '(\\w+)'|(\\w+) cannot be resolved to a type");
  private static final List<String> FACTS =
      List.of(
          "Problem",
          "Solution",
          "Precedent",
          "StoredCase",
          "Assessment",
          "Thresholds",
          "Confirmed",
          "Review",
          "Abstain",
          "Ask",
          "Retain",
          "Discard");

  private final Knowledge knowledge;

  RuleFaults(Knowledge knowledge) {
    this.knowledge = knowledge;
  }

  static boolean isDrl(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".drl");
  }

  static String fileOf(Rule rule) {
    return fileOf(((RuleImpl) rule).getResource());
  }

  /** A fault of one rule, at the line where it begins. */
  RuleException in(Rule rule, String message) {
    return in(rule, "", message);
  }

  /** A fault of one rule, at its first line that holds a text. */
  RuleException in(Rule rule, String text, String message) {
    String file = fileOf(rule);
    Pattern header =
        Pattern.compile("\\brule\\s+[\"']?" + Pattern.quote(rule.getName()) + "([\"'\\s]|$)");
    return new RuleException(
        "%s:%d: rule \"%s\" %s"
            .formatted(
                file,
                lineOf(file, lineOf(file, 1, header), Pattern.compile(Pattern.quote(text))),
                rule.getName(),
                message));
  }

  RuleException compileErrors(List<KnowledgeBuilderError> errors) {
    // After a syntax error Drools gives up, and reports sound files as faulty too.
    boolean syntax = errors.stream().anyMatch(ParserError.class::isInstance);
    List<KnowledgeBuilderError> placed =
        errors.stream()
            .filter(error -> firstLine(error) > 0 && (!syntax || error instanceof ParserError))
            .toList();
    return new RuleException(
        (placed.isEmpty() ? errors : placed)
            .stream().map(this::describe).distinct().collect(joining("\n")));
  }

  private static int firstLine(KnowledgeBuilderError error) {
    int[] lines = error.getLines();
    return lines == null || lines.length == 0 ? 0 : lines[0];
  }

  private String describe(KnowledgeBuilderError error) {
    String file = fileOf(error.getResource());
    int line = Math.max(1, firstLine(error));
    String text = error.getMessage();
    Matcher field = FIELD.matcher(text);
    Matcher accessor = ACCESSOR.matcher(text);
    Matcher type = TYPE.matcher(text);
    Matcher whole = WHOLE_NUMBER.matcher(text);
    String culprit = "";
    if (field.find()) {
      culprit = field.group(2);
      text = noAttribute(field.group(1), culprit);
    } else if (accessor.find()) {
      culprit = accessor.group(1);
      String name = accessor.group(2);
      text =
          noAttribute(
              accessor.group(3), name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1));
    } else if (whole.find()) {
      culprit = whole.group(1);
      text = culprit + " takes a decimal number: write 30.0 rather than 30, or cast with (double).";
    } else if (type.find()) {
      culprit = requireNonNullElse(type.group(1), String.valueOf(type.group(2)));
      text = "no fact " + Spelling.quote(culprit) + "." + Spelling.suggest(culprit, FACTS);
    } else {
      text =
          text.replaceAll(
                  "\\[ERR \\d+] Line \\d+:\\d+ |Rule Compilation error |\\[Near : .*|\\[Line: \\d+,"
                      + " Column: \\d+]|(?m)^\\s*\\^$",
                  "")
              .replaceAll("\\s+", " ")
              .strip();
    }
    // Drools gives the first line of the pattern or the rule; the word itself may stand lower.
    if (!culprit.isEmpty()) {
      line =
          lineOf(file, line, Pattern.compile("(?<![$\\w])" + Pattern.quote(culprit) + "(?!\\w)"));
    }
    return file + ":" + line + ": " + text;
  }

  private String noAttribute(String fact, String name) {
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    List<Attribute> part =
        switch (fact) {
          case "Problem" -> vocabulary.problem();
          case "Solution" -> vocabulary.solution();
          default -> List.of();
        };
    List<String> names = part.stream().map(Attribute::name).toList();
    String hint =
        vocabulary
            .find(name)
            .filter(attribute -> !names.contains(attribute.name()))
            .map(
                attribute ->
                    " It belongs to "
                        + (vocabulary.inSolution(attribute) ? "Solution." : "Problem."))
            .orElseGet(() -> Spelling.suggest(name, names));
    return "no attribute " + Spelling.quote(name) + " in " + fact + "." + hint;
  }

  private static String fileOf(@Nullable Resource resource) {
    return resource == null ? "rules" : resource.getSourcePath();
  }

  private int lineOf(String file, int from, Pattern pattern) {
    List<String> lines = isDrl(file) ? knowledge.text(file).lines().toList() : List.of();
    return IntStream.rangeClosed(from, lines.size())
        .filter(line -> pattern.matcher(lines.get(line - 1)).find())
        .findFirst()
        .orElse(from);
  }
}
