package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.FaultCollector;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.parser.DrlParser;
import org.drools.drl.parser.DroolsError;
import org.drools.drl.parser.DroolsParserException;
import org.kie.api.io.Resource;

/**
 * Reads a file with Drools' parser, which gives up at a syntax error. The rule that holds one is
 * reported and left out, so that the others are still checked.
 */
final class DrlReader {
  private static final int MOST_FAULTS = 50;
  private static final Pattern BEGINNING =
      Pattern.compile(
          "^(?:package"
              + " [\\w.]+;)?\\h*(?:(rule)\\h+(?:\"|\\w+\\h*$)|query\\h+[\"\\w]|function\\h+\\w|declare\\h+\\w)",
          Pattern.MULTILINE);

  private static final Pattern END = CodeOutline.word("end");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?<![=!<>:])=(?!=)");

  private final RuleFile file;
  private final FaultCollector mistakes;
  private final String masked;
  private final StringBuilder text;

  /** Where each rule, query, function and declaration begins, and where the file does and ends. */
  private final TreeSet<Integer> cuts = new TreeSet<>();

  private DrlReader(RuleFile file, FaultCollector mistakes) {
    this.file = file;
    this.mistakes = mistakes;
    masked = CodeOutline.mask(file.drl);
    text = new StringBuilder(file.drl);
    cuts.addAll(List.of(file.drl.indexOf(';') + 1, file.drl.length() + 1));
  }

  /** The parts name the resource as their source. */
  static PackageDescr read(RuleFile file, Resource resource, FaultCollector mistakes) {
    return new DrlReader(file, mistakes).read(resource);
  }

  private PackageDescr read(Resource resource) {
    List<MatchResult> beginnings = BEGINNING.matcher(masked).results().toList();
    beginnings.forEach(each -> cuts.add(Math.max(cuts.first(), each.start())));
    beginnings.stream()
        .filter(each -> each.group(1) != null)
        .forEach(each -> requireEnd(each.start(1)));
    for (int round = 0; round < MOST_FAULTS; round++) {
      DrlParser parser = new DrlParser();
      try {
        PackageDescr parsed = parser.parse(resource, text.toString());
        if (parsed != null && !parser.hasErrors()) {
          return parsed;
        }
      } catch (DroolsParserException | StackOverflowError e) {
        mistakes.add(
            file.fault(1, "Drools cannot read this file. Look for an unclosed bracket or quote."));
        break;
      }
      if (!report(parser.getErrors())) {
        break;
      }
    }
    return new PackageDescr(FactModel.PACKAGE);
  }

  /** Without its end, a consequence takes in the next rule, and Drools blames that. */
  private void requireEnd(int at) {
    if (!END.matcher(masked).region(at, after(at)).find()) {
      int last = at + masked.substring(at, after(at)).stripTrailing().length();
      mistakes.add(
          file.fault(
              file.lineAt(last),
              "the rule from line "
                  + file.lineAt(at)
                  + " does not end. Write end after its consequence."));
      drop(at);
    }
  }

  /** Reports the first error, and tells whether the part that holds it could be left out. */
  private boolean report(List<DroolsError> errors) {
    int last = text.toString().stripTrailing().length() - 1;
    int line =
        errors.stream()
            .flatMapToInt(error -> IntStream.of(requireNonNullElse(error.getLines(), new int[0])))
            .filter(each -> each > 0)
            .findFirst()
            .orElse(file.lineAt(last));
    int at = Math.max(cuts.first(), Math.min(last, file.startOf(line)));
    // Drools lets a string run on over many lines, and stumbles long after its missing quote.
    OptionalInt unclosed =
        IntStream.rangeClosed(1, line)
            .filter(each -> !line(text, each).isBlank())
            .filter(each -> line(masked, each).chars().filter(c -> c == '"').count() % 2 == 1)
            .findFirst();
    if (unclosed.isPresent()) {
      mistakes.add(file.fault(unclosed.getAsInt(), "a quote is not closed."));
      return drop(Math.max(cuts.first(), file.startOf(unclosed.getAsInt())));
    }
    String said = errors.isEmpty() ? "unreadable" : CompileFaults.plain(errors.get(0).getMessage());
    mistakes.add(
        file.fault(
            line,
            "syntax error: "
                + said.replaceFirst(" in (rule|query) .*", "")
                + "."
                + hint(line(masked, line))));
    return drop(at);
  }

  private static String hint(String line) {
    if (line.matches("(?s).*[“”„‘’].*")) {
      return " Write straight quotes.";
    } else if (ASSIGNMENT.matcher(line).find()) {
      return " Compare with ==, and bind with a colon.";
    }
    return " Look for a missing value, comma, bracket or keyword here or just before.";
  }

  private String line(CharSequence in, int line) {
    return in.subSequence(file.startOf(line), file.startOf(line + 1)).toString();
  }

  private int after(int at) {
    return Math.min(text.length(), requireNonNull(cuts.higher(at)));
  }

  private boolean drop(int at) {
    int from = requireNonNull(cuts.floor(at));
    String part = text.substring(from, after(at));
    text.replace(from, after(at), CodeOutline.blank(part));
    return !part.isBlank();
  }
}
