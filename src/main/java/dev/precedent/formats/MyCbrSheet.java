package dev.precedent.formats;

import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The cases of one concept of a myCBR project. */
public final class MyCbrSheet implements Sheet {
  private static final Set<String> UNKNOWN = Set.of("", "_unknown_", "_undefined_");

  /** How Java prints a date, which myCBR writes in place of the attribute's format. */
  private static final Pattern PRINTED =
      Pattern.compile("\\w{3} (\\w{3} \\d\\d) [\\d:]{8} \\S+ (\\d{4})");

  private final MyCbrProject project;
  private final MyCbrConcept concept;

  /** Takes the concept that has the most expected attributes, and then the most cases. */
  MyCbrSheet(MyCbrProject project, Predicate<String> expected) {
    this.project = project;
    concept =
        project.concepts().stream()
            .max(
                Comparator.comparingLong(
                        (MyCbrConcept each) ->
                            each.attributes().stream()
                                .filter(desc -> expected.test(desc.get("name")))
                                .count())
                    .thenComparingInt(each -> project.cases(each).size()))
            .orElseThrow(() -> project.source().fault("the project has no concept."));
  }

  public MyCbrProject project() {
    return project;
  }

  public MyCbrConcept concept() {
    return concept;
  }

  @Override
  public String name() {
    return project.source().name();
  }

  /** The attributes, then the id, and then the explanation unless an attribute has that name. */
  @Override
  public List<String> header() {
    List<String> header =
        new ArrayList<>(concept.attributes().stream().map(desc -> desc.get("name")).toList());
    header.add(idHeader());
    if (!has(Columns.EXPLANATION)) {
      header.add(Columns.EXPLANATION);
    }
    return header;
  }

  public String idHeader() {
    return has(FileSettings.DEFAULT.id()) ? Columns.CASE_ID : FileSettings.DEFAULT.id();
  }

  @Override
  public Notation notation() {
    return Notation.TYPED;
  }

  @Override
  public Attachments attachments() {
    return Attachments.NONE;
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    Map<String, String> notes = new HashMap<>();
    project.explanations().all("exp").stream()
        .filter(note -> note.get("type").equals("Instance"))
        .forEach(
            note ->
                note.all("desc")
                    .forEach(
                        desc ->
                            notes.put(note.get("obj"), Spelling.clean(desc.text().toString()))));
    long number = 0;
    for (Element instance : project.cases(concept)) {
      Map<String, String> values = values(instance);
      List<String> cells =
          new ArrayList<>(
              concept.attributes().stream()
                  .map(desc -> cell(desc, values.getOrDefault(desc.get("name"), "")))
                  .toList());
      cells.addAll(List.of(instance.get("id"), notes.getOrDefault(instance.get("id"), "")));
      consumer.accept(new Row(++number, cells));
    }
  }

  /** An instance's known values, as they are written. */
  public static Map<String, String> values(Element instance) {
    Map<String, String> values = new HashMap<>();
    instance.all("att").stream()
        .filter(att -> !UNKNOWN.contains(att.get("value")))
        .forEach(att -> values.put(att.get("name"), att.get("value")));
    return values;
  }

  /** The one value in a text, or those of an attribute that may have several. */
  public static List<String> items(Element attribute, String value) {
    return attribute.is("mult")
        ? Stream.of(value.split(";", -1))
            .map(String::strip)
            .filter(item -> !UNKNOWN.contains(item))
            .toList()
        : List.of(value);
  }

  private boolean has(String attribute) {
    return concept.attributes().stream()
        .anyMatch(desc -> Spelling.fold(desc.get("name")).equals(attribute));
  }

  /** A text goes as JSON, so that one such as ? or a|b stays that text. */
  private static String cell(Element attribute, String value) {
    if (value.isEmpty()) {
      return "";
    } else if (attribute.is("mult")) {
      return Cells.asJson(new Value.Items(items(attribute, value)));
    }
    return switch (attribute.get("type")) {
      case "Integer", "Float", "Double", "Boolean" -> value;
      case "Date" -> date(value, attribute.get("format"));
      default -> Cells.asJson(new Value.Symbol(value));
    };
  }

  /** In ISO 8601; or as it is, to be refused by its row. */
  @SuppressWarnings("JavaUtilDate") // the format is SimpleDateFormat's
  private static String date(String value, String format) {
    Matcher printed = PRINTED.matcher(value);
    try {
      SimpleDateFormat reader =
          new SimpleDateFormat(printed.matches() ? "MMM dd yyyy" : format, Locale.ENGLISH);
      reader.setLenient(false);
      reader.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
      Date date =
          reader.parse(
              printed.matches() ? printed.replaceFirst("$1 $2") : value, new ParsePosition(0));
      return date == null
          ? value
          : LocalDate.ofInstant(date.toInstant(), ZoneOffset.UTC).toString();
    } catch (IllegalArgumentException badFormat) {
      return value;
    }
  }
}
