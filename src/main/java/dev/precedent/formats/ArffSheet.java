package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.io.Reader;
import java.io.StreamTokenizer;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Weka's ARFF, dense or sparse. */
final class ArffSheet implements Sheet {
  private final Source source;
  private final List<String> header = new ArrayList<>();
  private final List<Optional<Type>> declared = new ArrayList<>();

  /** By column, how its dates are written. */
  private final Map<Integer, SimpleDateFormat> dates = new HashMap<>();

  private final int attributes;
  private List<String> remarks = List.of();

  /**
   * One line, as words; braces are not words, but {@code braced} tells that there were some. A
   * row's weight is a last word in braces of its own.
   */
  private record Line(int number, List<String> words, boolean braced, String weight) {
    boolean is(String keyword) {
      return !words.isEmpty() && words.get(0).equalsIgnoreCase(keyword);
    }
  }

  ArffSheet(Source source) {
    this.source = source;
    boolean hasData =
        scan(
            line -> {
              if (line.is("@attribute")) {
                declare(line);
              }
              return !line.is("@data");
            });
    if (!hasData || header.isEmpty()) {
      throw source.fault("an ARFF file needs @attribute lines and then @data.");
    }
    attributes = header.size();
    if (scan(line -> line.weight.isEmpty())) {
      header.add(Columns.STANDS_FOR);
      declared.add(Optional.empty());
    }
  }

  @Override
  public List<String> remarks() {
    return remarks;
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public List<String> header() {
    return Collections.unmodifiableList(header);
  }

  @Override
  public Attachments attachments() {
    return source.attachments;
  }

  @Override
  public Notation notation() {
    return Notation.TYPED;
  }

  @Override
  public Optional<Type> declared(int column) {
    return declared.get(column);
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    AtomicBoolean inData = new AtomicBoolean();
    Remarks said = new Remarks();
    scan(
        line -> {
          if (inData.get() && Numbers.read(line.weight).point() == 0) {
            said.row("left out with a weight of 0", line.number);
          } else if (inData.get()) {
            consumer.accept(completed(line.braced ? sparse(line) : dense(line), line.weight, said));
          } else {
            inData.set(line.is("@data"));
          }
          return true;
        });
    remarks = said.lines();
  }

  /** With its dates in ISO 8601, and its weight as the count of cases that it stands for. */
  private Row completed(Row row, String weight, Remarks said) {
    if (!row.fault().isEmpty()) {
      return row;
    }
    List<String> cells = new ArrayList<>(row.cells());
    dates.forEach(
        (column, format) -> {
          ParsePosition position = new ParsePosition(0);
          Optional.ofNullable(format.parse(cells.get(column), position))
              .filter(date -> position.getIndex() == cells.get(column).length())
              .ifPresent(date -> cells.set(column, date.toInstant().toString()));
        });
    double count = Numbers.read(weight).point();
    if (count > 0 && count % 1 != 0) {
      said.row("with a weight that is rounded to a whole number from 1", row.number());
    }
    cells.add(count > 0 ? Long.toString(Math.max(1, Math.round(count))) : weight);
    return new Row(row.number(), cells.subList(0, header.size()));
  }

  private Optional<Type> declareDate(Line line) {
    String pattern = line.words.size() > 3 ? line.words.get(3) : "yyyy-MM-dd'T'HH:mm:ss";
    try {
      SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.ENGLISH);
      format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
      format.setLenient(false);
      if (!pattern.matches(".*[yMd].*")) {
        return Optional.empty(); // a time of day is read as any other
      }
      dates.put(header.size() - 1, format);
    } catch (IllegalArgumentException e) {
      throw source.fault("line " + line.number + " has a date format that Weka does not know.");
    }
    return Optional.of(
        new Type.Moment(
            pattern.matches(".*[HhKk].*") ? Moments.Kind.DATETIME : Moments.Kind.DATE, null));
  }

  private void declare(Line line) {
    List<String> words = line.words;
    if (words.size() < 3 || (!line.braced && words.get(2).equalsIgnoreCase("relational"))) {
      throw source.fault(
          "line "
              + line.number
              + " must give a name and a type: numeric, string, date or {values}.");
    }
    header.add(words.get(1));
    if (line.braced) {
      declared.add(
          Optional.of(
              new Type.Category(
                  new Symbols(
                      words.stream().skip(2).filter(word -> !word.isEmpty()).distinct().toList()),
                  false)));
    } else if (words.get(2).equalsIgnoreCase("date")) {
      declared.add(declareDate(line));
    } else {
      declared.add(
          words.get(2).matches("(?i)numeric|real|integer")
              ? Optional.of(new Type.Numeric(null))
              : Optional.empty());
    }
    Sheets.requireFewColumns(source, header.size());
  }

  private Row dense(Line line) {
    Row row = new Row(line.number, line.words);
    return line.words.size() == attributes
        ? row
        : row.failed(
            "has %s, but there are %s. Put quotes around a value with a space, and write ? for an unknown one."
                .formatted(
                    Spelling.count(line.words.size(), "value"),
                    Spelling.count(attributes, "attribute")));
  }

  /** What a sparse row leaves out is 0, or a category's first value. */
  private Row sparse(Line line) {
    List<String> cells = new ArrayList<>();
    for (Optional<Type> type : declared.subList(0, attributes)) {
      cells.add(
          type.orElse(null) instanceof Type.Category category
              ? category.symbols().names().stream().findFirst().orElse("")
              : "0");
    }
    for (int i = 0; i < line.words.size(); i += 2) {
      String index = line.words.get(i);
      if (i + 1 == line.words.size()
          || !index.matches("\\d{1,9}")
          || Integer.parseInt(index) >= cells.size()) {
        return new Row(
            line.number, List.of(), "is not a sparse row of the form {index value, ...}.");
      }
      cells.set(Integer.parseInt(index), line.words.get(i + 1));
    }
    return new Row(line.number, cells);
  }

  /** Shows each line that is not blank to the visitor, and tells whether the visitor stopped. */
  private boolean scan(Predicate<Line> visitor) {
    try (Reader reader = source.reader()) {
      StreamTokenizer tokens = tokenizer(reader);
      while (tokens.ttype != StreamTokenizer.TT_EOF) {
        int number = tokens.lineno();
        List<String> words = new ArrayList<>();
        List<Integer> braces = new ArrayList<>();
        while (tokens.nextToken() != StreamTokenizer.TT_EOL
            && tokens.ttype != StreamTokenizer.TT_EOF) {
          if (tokens.sval == null) {
            braces.add(words.size());
          } else {
            words.add(Spelling.clean(tokens.sval));
          }
        }
        boolean weighted =
            braces.size() > 1
                && words.size() > 0
                && braces.get(braces.size() - 2) == words.size() - 1
                && !words.get(0).startsWith("@");
        String weight = weighted ? words.remove(words.size() - 1) : "";
        boolean braced = braces.size() > (weighted ? 2 : 0);
        if ((braced || !words.isEmpty())
            && !visitor.test(new Line(number, words, braced, weight))) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw InputException.of(source.name(), e);
    }
  }

  private static StreamTokenizer tokenizer(Reader reader) {
    StreamTokenizer tokens = new StreamTokenizer(reader);
    tokens.resetSyntax();
    tokens.eolIsSignificant(true);
    tokens.wordChars('!', 0xFF);
    tokens.whitespaceChars(0, ' ');
    tokens.whitespaceChars(',', ',');
    tokens.commentChar('%');
    "'\"".chars().forEach(tokens::quoteChar);
    "{}".chars().forEach(tokens::ordinaryChar);
    return tokens;
  }
}
