package dev.precedent.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Attribute;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Picture;
import dev.precedent.model.Sequence;
import dev.precedent.model.Spelling;
import dev.precedent.model.Value;
import dev.precedent.model.ValueJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads a series, a vector, a graph or a picture: from a cell, or from the file that it names. */
public final class ContentCells {
  private static final Pattern BRACKETS =
      Pattern.compile("(?s)(?:array|tensor)?\\(?[\\[({](.*?)[\\])}]\\)?");
  private static final Pattern SEMICOLONS = Pattern.compile("\\s*[;|]\\s*");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern COMMAS = Pattern.compile("\\s*,\\s*");
  private static final Pattern DECIMAL_COMMAS = Pattern.compile("[^\\s,]\\s+[^\\s,]");
  private static final Pattern SEVERAL = Pattern.compile("\\d[,;\\h]+[-+.\\d]");

  /** Lines above a column that do not begin as a number, a missing one or an error does. */
  private static final Pattern HEADER =
      Pattern.compile(
          "\\A(?:(?!(?i:nan?|n/a|inf|#\\S+!)(?:\\W|$))(?!.*\\[\\h*[-+.\\d])(?:[\\p{L}#].*|[,;\\h]*)\\n"
              + "){1,100}+");

  private static final Pattern JSON = Pattern.compile("\\{\\s*\"");

  private ContentCells() {}

  static Value read(
      Attribute attribute,
      ContentType type,
      String cell,
      Cells.Conventions conventions,
      Attachments files) {
    return Attachments.isNamedBy(cell, type)
        ? inFile(attribute, type, cell, files.read(cell))
        : inline(attribute, type, cell, conventions);
  }

  /**
   * What a program gives: a file's path or bytes, or arrays, lists and maps in the shape of JSON.
   */
  static Value given(Attribute attribute, ContentType type, Object object) {
    if (object instanceof Path file) {
      try {
        return inFile(attribute, type, file.toString(), Attachments.read(file));
      } catch (IOException e) {
        throw InputException.of(file, e);
      }
    }
    return object instanceof byte[] bytes
        ? inFile(attribute, type, "", bytes)
        : inline(attribute, type, Json.write(object), Cells.Conventions.PLAIN);
  }

  /** The value in a file's bytes; a fault names the file. */
  private static Value inFile(Attribute attribute, ContentType type, String name, byte[] bytes) {
    try {
      if (bytes.length > Limits.CONTENT_BYTES) {
        throw Limits.tooMuchContent();
      } else if (type instanceof ContentType.Image) {
        return Picture.of(bytes);
      }
      try (BufferedReader reader = Source.of(name, bytes).reader()) {
        return inline(
            attribute, type, Spelling.clean(IOUtils.toString(reader)), Cells.Conventions.PLAIN);
      }
    } catch (InputException e) {
      throw name.isEmpty()
          ? e
          : new InputException(Spelling.quote(name) + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw InputException.of(name, e);
    }
  }

  /** The texts of the numbers in a list, however they are parted. */
  public static List<String> numerals(String cell) {
    Matcher bracketed = BRACKETS.matcher(cell);
    String list = (bracketed.matches() ? bracketed.group(1) : cell).strip();
    Pattern between =
        list.contains(";") || list.contains("|")
            ? SEMICOLONS
            : list.contains(",") && !DECIMAL_COMMAS.matcher(list).find() ? COMMAS : BLANKS;
    return List.of(between.split(list.replaceFirst("[;,]$", ""), Limits.SEQUENCE + 1));
  }

  private static Value inline(
      Attribute attribute, ContentType type, String text, Cells.Conventions conventions) {
    if (JSON.matcher(text).lookingAt()) {
      return type.fit(ValueJson.read(Json.read(text, JsonNode.class)));
    }
    return type.point(
        type instanceof ContentType.Sequential
            ? sequence(attribute, bare(text), conventions)
            : new Value.Symbol(text));
  }

  private static Sequence sequence(
      Attribute attribute, String text, Cells.Conventions conventions) {
    if (text.lastIndexOf('[') > text.indexOf('[')) {
      throw new InputException(
          "a list within a list is no "
              + attribute.type().keyword()
              + ". Give each channel an attribute of its own.");
    } else if (isTable(text)) {
      throw new InputException(
          "the numbers may be in several columns. Give one row, or one column with decimal"
              + " points.");
    }
    List<String> numerals = numerals(text);
    if (numerals.size() > Limits.SEQUENCE) {
      throw Limits.tooManyNumbers();
    }
    // Its own numbers settle a decimal mark before the file's do; commas between them leave only
    // the point.
    Set<Numbers.Mark> marks = EnumSet.noneOf(Numbers.Mark.class);
    numerals.forEach(numeral -> Numbers.read(numeral).proves().ifPresent(marks::add));
    Cells.Conventions own =
        marks.size() == 1
            ? Cells.Conventions.marked(marks.iterator().next())
            : text.contains(";") ? conventions : Cells.Conventions.PLAIN;
    double[] numbers = new double[numerals.size()];
    for (int i = 0; i < numbers.length; i++) {
      try {
        numbers[i] = Cells.number(attribute, numerals.get(i), own);
      } catch (InputException e) {
        String place = "number " + (i + 1) + " of the " + attribute.type().keyword();
        throw new InputException(
            place + (numerals.get(i).isEmpty() ? " is missing." : ": " + e.getMessage()), e);
      }
    }
    return new Sequence(numbers);
  }

  /** Whether there are several lines of several numbers, and not one list that was wrapped. */
  private static boolean isTable(String text) {
    return !text.contains("[")
        && text.lines()
                .map(String::strip)
                .filter(line -> SEVERAL.matcher(line).find() && !line.endsWith(","))
                .count()
            > 1;
  }

  /** Without what a spreadsheet puts around a column: titles, a header and quotes. */
  private static String bare(String text) {
    return HEADER.matcher(text.replace('\r', '\n').replace("\"", "")).replaceFirst("");
  }
}
