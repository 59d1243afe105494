package dev.precedent.inference;

import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds the column that names the patient or the machine, by its header and by how its rows
 * cluster. The plainer the header, the less the rows must show.
 */
final class SubjectColumn {
  private static final String ID = "id|ident|identifier|no|nr|num|number|key|ref|uuid|tag|#";

  /** Words that, as a header, hardly mean anything else. */
  private static final String PERSON =
      "patient|pat|pt|subject|subj|participant|proband|paciente|mrn|asset|serial|vin";

  /** Words that may also head a kind or an amount. */
  private static final String THING =
      "person|individual|client|customer|member|resident|student|employee|user|child|animal|cow|machine|maschine"
          + "|equipment|device|unit|engine|motor|pump|turbine|compressor|generator|transformer|vehicle|truck"
          + "|car|aircraft|tail|ship|robot|battery|sensor|meter|well|server|host|drive|disk";

  private static final Pattern NAMES_ONE =
      Pattern.compile(
          "(.* )?(%s|%s) ?(%s|code|name)|(%3$s) (of )?(%1$s|%2$s)|medical record( %3$s)?"
              .formatted(PERSON, THING, ID));
  private static final Pattern NAMES_AN_ID = Pattern.compile("(.* )?(%s)|[pms]id".formatted(ID));

  /** An id of one of these says what is the matter, and not with whom. */
  private static final Pattern NAMES_A_KIND =
      Pattern.compile(
          ".*\\b(type|model|part|product|category|class|fault|error|alarm|code|icd|diagnosis|zip|drug)\\b.*");

  private static final Pattern LABEL =
      Pattern.compile("\\p{L}{0,10}[-_ #]?\\d+\\p{L}?|\\p{L}|[\\p{XDigit}-]{8,}");

  /** Fewer machines are better compared, like any category. */
  private static final int FEW = 5;

  private static final int MANY = 10;

  private final Attribute attribute;
  private final List<Attribute> others;
  private final List<Case> cases;
  private final Map<Value, List<Case>> groups;
  private final String header;

  private SubjectColumn(Attribute attribute, List<Attribute> problem, List<Case> all) {
    this.attribute = attribute;
    others =
        problem.stream().filter(each -> !each.equals(attribute) && each.type().isPlain()).toList();
    cases = all.stream().filter(each -> each.get(attribute.name()) instanceof Value.Point).toList();
    groups =
        cases.stream()
            .collect(
                Collectors.groupingBy(
                    each -> each.get(attribute.name()), LinkedHashMap::new, Collectors.toList()));
    header =
        Spelling.fold(attribute.column().replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|(?=#)", " "))
            .replaceAll("[^\\p{L}\\d#]+", " ")
            .strip();
  }

  /** The one of some candidates with the best claim, if any has one. */
  static Optional<Attribute> find(
      List<Attribute> candidates, List<Attribute> problem, List<Case> cases) {
    return candidates.stream()
        .filter(each -> each.isNumber() || each.type() instanceof Type.Category)
        .map(each -> new SubjectColumn(each, problem, cases))
        .map(each -> Map.entry(each, each.claim()))
        .filter(each -> each.getValue() > 0)
        // Of a patient's number and a visit's, the patient's has the fewer values.
        .max(
            Map.Entry.<SubjectColumn, Integer>comparingByValue()
                .thenComparingInt(each -> -each.getKey().groups.size()))
        .map(each -> each.getKey().attribute);
  }

  private int claim() {
    if (groups.size() < (header.matches("(%s)( ?(%s))?".formatted(PERSON, ID)) ? 2 : FEW)
        || groups.keySet().stream()
            .anyMatch(value -> value instanceof Value.Real real && real.value() % 1 != 0)) {
      return 0;
    }
    boolean repeats = cases.size() >= 1.5 * groups.size();
    boolean kind = NAMES_A_KIND.matcher(header).matches();
    boolean labels =
        groups.keySet().stream().allMatch(value -> LABEL.matcher(value.toString()).matches());
    if ((NAMES_ONE.matcher(header).matches()
            && (!kind || header.matches("(%s) code".formatted(PERSON)))
            && (labels || !header.matches("(.* )?(%s) ?name".formatted(THING)) || clusters(0.5)))
        || (header.matches(PERSON)
            && (labels
                || (groups.size() >= MANY
                    && (header.equals("patient") || (repeats && clusters(0.5))))))) {
      return repeats ? 4 : 2;
    } else if (!repeats || groups.size() < MANY || kind) {
      return 0;
    } else if (header.matches(THING + "|name")) {
      return (labels && (!attribute.isNumber() || isDense())) || clusters(labels ? 0.5 : 0.25)
          ? 3
          : 0;
    } else if (NAMES_AN_ID.matcher(header).matches()) {
      return clusters(0.6) || (labels && ratios().anyMatch(ratio -> ratio == 0)) ? 3 : 0;
    }
    return (labels || isScattered())
            && (!attribute.isNumber() || (isDense() && isInRuns() && !isOrdered()))
            && clusters(0.35)
        ? 1
        : 0;
  }

  /**
   * Whether the rows of one value differ, on average, by no more than this part of what any two do.
   */
  private boolean clusters(double part) {
    return ratios().average().orElse(1) <= part;
  }

  private DoubleStream ratios() {
    List<Case> ordered = groups.values().stream().flatMap(List::stream).toList();
    return ratios(
        IntStream.range(1, ordered.size())
            .filter(
                i ->
                    ordered
                        .get(i)
                        .get(attribute.name())
                        .equals(ordered.get(i - 1).get(attribute.name())))
            .mapToObj(i -> List.of(ordered.get(i - 1), ordered.get(i)))
            .toList());
  }

  /**
   * For each other attribute that varies: how far some pairs differ in it, against pairs at random.
   */
  private DoubleStream ratios(List<List<Case>> pairs) {
    Random random = new Random(1);
    List<List<Case>> strangers =
        cases.stream().map(each -> List.of(each, cases.get(random.nextInt(cases.size())))).toList();
    return others.stream()
        .mapToDouble(each -> difference(each, pairs) / difference(each, strangers))
        .filter(Double::isFinite);
  }

  private static double difference(Attribute other, List<List<Case>> pairs) {
    return pairs.stream()
        .map(
            pair ->
                pair.stream()
                    .map(each -> each.get(other.name()))
                    .filter(Value.Point.class::isInstance)
                    .toList())
        .filter(values -> values.size() == 2)
        .mapToDouble(
            values ->
                other.type() instanceof Type.Ordered line
                    ? Math.abs(line.position(values.get(0)) - line.position(values.get(1)))
                    : values.get(0).equals(values.get(1)) ? 0 : 1)
        .average()
        .orElse(Double.NaN);
  }

  /** Whether it has many texts with a few rows each, as number plates or addresses do. */
  private boolean isScattered() {
    return !attribute.isNumber()
        && groups.size() >= 3 * MANY
        && groups.keySet().stream().allMatch(value -> value.toString().matches(".*[\\d@].*"));
  }

  /** Whether its numbers count up, with few left out. */
  private boolean isDense() {
    DoubleSummaryStatistics numbers =
        groups.keySet().stream()
            .mapToDouble(value -> ((Value.Real) value).value())
            .summaryStatistics();
    return numbers.getMax() - numbers.getMin() < 1.5 * groups.size();
  }

  /** Whether the rows of each value stand together. */
  private boolean isInRuns() {
    String name = attribute.name();
    return IntStream.range(1, cases.size())
            .filter(i -> !cases.get(i).get(name).equals(cases.get(i - 1).get(name)))
            .count()
        < groups.size();
  }

  /** Whether neighbouring values have like rows, as those of a year or a grade do. */
  private boolean isOrdered() {
    List<Case> firsts = groups.values().stream().map(group -> group.get(0)).toList();
    return ratios(
                IntStream.range(1, firsts.size())
                    .mapToObj(i -> firsts.subList(i - 1, i + 1))
                    .toList())
            .average()
            .orElse(0)
        < 0.7;
  }
}
