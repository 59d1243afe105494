package dev.precedent.rules.drools;

import dev.precedent.model.Fault;
import dev.precedent.support.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ExprConstraintDescr;

/** The DRL of one file or sheet, and the way from a place in it to the author's own line. */
public final class RuleFile {
  private static final Pattern PACKAGE =
      Pattern.compile("^\\h*package\\h+[\\w.-]+\\h*;?", Pattern.MULTILINE);

  private final String path;

  /** In the package of the facts, whichever the author named, and with every line in its place. */
  final String drl;

  /** Whether Precedent wrote it, and not an author. */
  private final boolean ours;

  private final String uncommented;
  private final int[] lineStarts;
  private final Origins origins;

  /** Tells where a line of the DRL came from. */
  interface Origins {
    /**
     * Makes a fault there.
     *
     * @param culprit the word or value that is wrong, or empty
     * @param subject who does what the message says, or empty if it is a sentence by itself
     */
    Fault fault(int line, String culprit, String subject, String message);
  }

  RuleFile(String path, String text, boolean ours, Origins origins) {
    this.path = path;
    this.ours = ours;
    this.origins = origins;
    String plain = text.replaceAll("\\r\\n?", "\n").replace('\u00A0', ' ');
    drl = "package " + FactModel.PACKAGE + "; " + PACKAGE.matcher(plain).replaceFirst("");
    uncommented = CodeOutline.uncommented(drl);
    lineStarts =
        IntStream.range(0, drl.length() + 1)
            .filter(at -> at == 0 || drl.charAt(at - 1) == '\n')
            .toArray();
  }

  public String path() {
    return path;
  }

  public boolean ours() {
    return ours;
  }

  /** A file that is DRL itself. */
  static RuleFile of(String path, String text, boolean ours) {
    Supplier<List<String>> lines = new Lazy<>(() -> text.lines().toList());
    return new RuleFile(
        path,
        text,
        ours,
        (line, culprit, subject, message) ->
            new Fault(
                path,
                line,
                (subject + " " + message).strip(),
                line <= lines.get().size() ? lines.get().get(line - 1) : ""));
  }

  int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : Math.max(1, -found - 1);
  }

  int startOf(int line) {
    return line > lineStarts.length ? drl.length() : lineStarts[Math.max(1, line) - 1];
  }

  /** The text of a part that Drools' parser found. */
  String text(BaseDescr part) {
    return drl.substring(part.getStartCharacter(), endOf(part));
  }

  /** The parser gives a constraint's last character, and for all else the one after it. */
  static int endOf(BaseDescr part) {
    return part.getEndCharacter() + (part instanceof ExprConstraintDescr ? 1 : 0);
  }

  Fault fault(int line, String message) {
    return origins.fault(Math.max(1, line), "", "", message);
  }

  /** A fault where a culprit first stands between two places, or else at the first of them. */
  Fault fault(int from, int to, String culprit, String subject, String message) {
    Matcher found = CodeOutline.word(culprit).matcher(uncommented).region(from, Math.max(from, to));
    return origins.fault(
        lineAt(!culprit.isEmpty() && found.find() ? found.start() : from),
        culprit,
        subject,
        message);
  }
}
