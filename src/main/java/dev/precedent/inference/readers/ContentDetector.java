package dev.precedent.inference.readers;

import dev.precedent.formats.Attachments;
import dev.precedent.formats.ContentCells;
import dev.precedent.model.ContentType;
import dev.precedent.model.Picture;
import dev.precedent.model.Sequence;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Tells whether a column's cells are free text, lists of numbers, graphs or pictures. */
final class ContentDetector {

  /** A list of fewer whole numbers than this is more likely a set of codes. */
  private static final int LONG_LIST = 8;

  /** So many of the files that a column names are looked for. */
  private static final int TRIED = 20;

  /** Where this part of the lists has one length, the others are ragged. */
  private static final double USUAL = 0.8;

  private static final Pattern LIST =
      Pattern.compile(
          "(array|tensor)?[\\[(]*\\s*(np\\.\\w+\\(.*|[-+.\\d][-+.,;\\s\\deE]*+[\\])]*)");
  private static final Pattern GRAPH = Pattern.compile("(?s)\\{.*[\"']nodes[\"']\\s*:.*");
  private static final Pattern PICTURE =
      Pattern.compile("(?is).*\\.(png|jpe?g)|\\{\\s*\"image\"\\s*:.*");
  private static final Pattern EMBEDDING = Pattern.compile("(?i).*(embed|vec|latent).*|emb\\W*");
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}'’]*");
  private static final Pattern LOWER_WORD = Pattern.compile("(?<![\\p{L}'’])\\p{Ll}|\\p{Lu}{2}");

  private final Attachments attachments;
  private long cells;
  private long unread;
  private boolean ordered;
  private long pictures;

  private long graphs;
  private long lists;
  private long phrases;
  private long names;
  private final List<String> files = new ArrayList<>();
  private final Map<Integer, Long> lengths = new HashMap<>();

  ContentDetector(Attachments attachments) {
    this.attachments = attachments;
  }

  /** Takes a cell that is neither unknown nor a number. */
  void add(String cell) {
    cells++;
    if (Picture.isDataUri(cell) || PICTURE.matcher(cell).matches()) {
      pictures++;
      if (files.size() < TRIED && !cell.startsWith("{") && !Picture.isDataUri(cell)) {
        files.add(cell);
      }
    } else if (GRAPH.matcher(cell).matches()) {
      graphs++;
    } else if (LIST.matcher(cell).matches() || Attachments.isDataFile(cell)) {
      // A column of dates or of other files' names is soon given up.
      if (unread <= TRIED + lengths.size() + lists + graphs) {
        ContentCells.peek(cell, attachments)
            .ifPresentOrElse(value -> note(value, cell), () -> unread++);
      }
    } else if (WORD.matcher(cell).results().limit(3).count() == 3 && cell.contains(" ")) {
      phrases++;
      names += LOWER_WORD.matcher(cell).find() ? 0 : 1;
    }
  }

  /** Numbers in brackets are no set of codes if one has a fraction or comes twice. */
  private void note(Value value, String cell) {
    if (value instanceof Sequence list) {
      double[] numbers = list.toArray();
      lengths.merge(numbers.length, 1L, Long::sum);
      lists += numbers.length >= LONG_LIST ? 1 : 0;
      ordered |=
          cell.startsWith("[")
              && DoubleStream.of(numbers).filter(number -> number % 1 == 0).distinct().count()
                  < numbers.length;
    } else {
      graphs++;
    }
  }

  /** The type that most cells have, of so many in all. */
  Optional<Type> type(String header, long filled) {
    if (2 * pictures > filled) {
      return lacksPictures(filled) ? Optional.empty() : Optional.of(new ContentType.Image());
    } else if (2 * graphs > filled) {
      return Optional.of(new ContentType.Structure());
    }
    long listed = ordered ? lengths.values().stream().mapToLong(Long::longValue).sum() : lists;
    return 2 * listed > filled
        ? Optional.of(as(EMBEDDING.matcher(header).matches() ? "vector" : "series", 1, USUAL))
        : Optional.empty();
  }

  /**
   * The type that the user has named, where each cell is gathered from so many columns. A series
   * may then differ in length.
   */
  Type as(String keyword, int columns) {
    return as(keyword, columns, 1);
  }

  private Type as(String keyword, int columns, double usual) {
    Optional<Map.Entry<Integer, Long>> commonest =
        lengths.entrySet().stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()));
    return switch (keyword) {
      case "text" -> new Type.Prose(Type.Prose.ENGLISH);
      case "string" -> new Type.ShortText();

      case "image" -> new ContentType.Image();
      case "graph" -> new ContentType.Structure();
      case "vector" ->
          new ContentType.Vector(
              columns > 1 ? columns : commonest.map(Map.Entry::getKey).orElse(1));
      default ->
          new ContentType.Series(
              null,
              columns > 1
                  ? Integer.valueOf(columns)
                  : commonest
                      .filter(each -> each.getValue() >= usual * cells)
                      .map(Map.Entry::getKey)
                      .orElse(null));
    };
  }

  /** Whether enough cells have three words or more, and not each with a capital as names do. */
  boolean isProse() {
    return phrases >= 3 && phrases >= (cells < 20 ? 0.6 : 0.2) * cells && 2 * names < phrases;
  }

  /** Whether most cells name pictures that are not there. */
  boolean lacksPictures(long filled) {
    return 2 * pictures > filled && !files.isEmpty() && files.stream().noneMatch(attachments::has);
  }
}
