package dev.precedent.formats;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens a file by what it holds, whatever it is called. */
public final class Sheets {
  private static final int PEEK = 65_536;
  private static final Pattern ARFF =
      Pattern.compile(
          "^\\h*@(relation|attribute)\\s", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
  private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*[{\\]]|\\{\\s*[\"}])");

  private Sheets() {}

  /**
   * Opens CSV, TSV, xlsx, JSON, JSON Lines, ARFF, or the cases of a myCBR project.
   *
   * @param source the file
   * @param options what the user has settled
   * @param expected tells the column names that are expected, by which the header is found
   */
  public static Sheet open(Source source, ReadOptions options, Predicate<String> expected) {
    try {
      Sheet sheet = detect(source, options, header -> expected.test(options.renamed(header)));
      requireFewColumns(source, sheet.header().size());
      return options.columns().isEmpty() ? sheet : new RenamedSheet(sheet, options);
    } catch (IOException e) {
      throw InputException.of(source.name(), e);
    }
  }

  /** Opens a file of a domain's cases or problems. */
  public static Sheet open(Source source, ReadOptions options, Domain domain) {
    Vocabulary vocabulary = domain.vocabulary();
    List<String> patterns =
        Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
            .filter(each -> each.type() instanceof ContentType.Sequential)
            .map(each -> Spelling.fold(each.column()))
            .toList();
    Predicate<String> expected =
        Columns.expected(domain)
            .or(header -> !SplitColumnSheet.partsOf(vocabulary, header).isEmpty());
    Predicate<String> known =
        expected.or(
            header ->
                NumberedColumnSheet.pattern(Spelling.fold(header))
                    .filter(patterns::contains)
                    .isPresent());
    Sheet found = open(source, options, known);
    Character usual = domain.files().separator();
    Sheet sheet =
        options.separator() == null && usual != null && found.header().stream().noneMatch(known)
            ? open(source, options.separatedBy(usual), known)
            : found;
    return SplitColumnSheet.of(
        NumberedColumnSheet.of(
            sheet, patterns, expected.or(options::skips).or(domain.files()::skips), domain.files()),
        vocabulary);
  }

  static void requireFewColumns(Source source, int columns) {
    if (columns > Limits.COLUMNS) {
      throw source.fault(
          "more than the limit of " + Spelling.count(Limits.COLUMNS, "column") + ".");
    }
  }

  private static Sheet detect(Source source, ReadOptions options, Predicate<String> expected)
      throws IOException {
    String magic = source.magic();
    if (magic.equals("504b0304")) {
      Optional<MyCbrProject> project = MyCbrProject.read(source.within(Limits.BUFFERED_BYTES));
      return project.isPresent()
          ? new MyCbrSheet(project.get(), expected)
          : Workbook.open(source, options, expected);
    } else if (magic.equals("d0cf11e0")) {
      throw source.fault("an old or password-protected Excel file. Save it as plain xlsx or CSV.");
    }
    char[] buffer = new char[PEEK];
    String start;
    try (Reader reader = source.reader()) {
      start = new String(buffer, 0, Math.max(0, reader.read(buffer)));
    }
    String name = source.name().toLowerCase(Locale.ROOT);
    if (start.isBlank() && start.length() < PEEK) {
      throw source.fault("the file is empty.");
    } else if (start.chars().filter(c -> c == 0).count() * 4 > start.length()) {
      throw source.fault("not text, or UTF-16 without a byte-order mark. Save it as UTF-8.");
    } else if (name.matches(".*\\.(json|jsonl|ndjson)") || JSON.matcher(start).lookingAt()) {
      return new JsonSheet(source, start);
    } else if (name.endsWith(".arff") || ARFF.matcher(start).find()) {
      return new ArffSheet(source);
    }
    return Delimited.open(source, start, options, expected);
  }
}
