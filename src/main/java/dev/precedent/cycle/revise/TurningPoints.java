package dev.precedent.cycle.revise;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.Mentions;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * The points of one attribute's range or choice at which an answer may turn: its ends, each limit
 * that a rule or a formula holds it to, and a point between each two of those.
 */
final class TurningPoints {
  /** So many points are tried to find where a virtual attribute passes a rule's limit. */
  private static final int GRID = 2_000;

  /** Up to so many items of a set that rules name, every mix of them is tried. */
  private static final int MIXED_ITEMS = 8;

  final Attribute attribute;

  /** The point that stands for the region best; unknown for "any". */
  final Value middle;

  /** The others, the most ordinary first. */
  final List<Value> points = new ArrayList<>();

  /** The authors' rules that read it. */
  final Set<String> readers = new HashSet<>();

  /** Where it has more points than those, and is compared: the part that experience reaches. */
  final Optional<Type.Range> stretch;

  /** Where a rule computes with it, so that a limit may lie anywhere: the ordinary part. */
  final Optional<Type.Range> uncharted;

  private final AnswerContext context;
  private final List<Attribute> dependents;

  TurningPoints(AnswerContext context, Attribute attribute, Values problem) {
    this.context = context;
    this.attribute = attribute;
    Vocabulary vocabulary = context.vocabulary();
    dependents =
        vocabulary.problem().stream()
            .filter(each -> vocabulary.inputsOf(each).anyMatch(attribute::equals))
            .toList();
    dependents.forEach(each -> readers.addAll(mention(each).rules()));
    boolean compared =
        dependents.stream()
            .anyMatch(each -> context.policy().authored().importance(each.name()) > 0);
    Value region = problem.get(attribute.name());
    Optional<Type.Range> ordinary = Optional.empty();
    if (region instanceof Value.OneOf set) {
      points.addAll(set.points());
    } else if (attribute.type() instanceof Type.Ordered line && !(line instanceof Type.Ordinal)) {
      ordinary = Optional.of(along(line, region, problem));
    } else {
      points.addAll(choices());
    }
    middle =
        region instanceof Value.Any
            ? Value.UNKNOWN
            : ordinary
                .map(span -> at(span.low() / 2 + span.high() / 2, span))
                .orElseGet(() -> points.get(0));
    stretch = compared ? ordinary.filter(span -> span.width() > 0) : Optional.empty();
    uncharted =
        ordinary.filter(
            span ->
                span.width() > 0
                    && dependents.stream()
                        .anyMatch(
                            each ->
                                mention(each).computed()
                                    || (each.isVirtual() && mention(each).any())));
    if (!compared
        && !bearsOnHistory()
        && dependents.stream().noneMatch(each -> mention(each).any())) {
      points.clear();
    }
  }

  /** The point at a position, with no more digits than it takes to stay in a span. */
  Value at(double position, Type.Range span) {
    double unit = Math.pow(10, Math.ceil(-Math.log10(span.width() / 1000)));
    double plain =
        attribute.isNumber() && Double.isFinite(position * unit) && unit > 0
            ? Math.rint(position * unit) / unit
            : position;
    return ((Type.Ordered) attribute.type()).at(span.clamp(plain));
  }

  private boolean bearsOnHistory() {
    return context.rules().readsHistory()
        && Stream.of(context.vocabulary().subject(), context.rules().historyDate())
            .anyMatch(Optional.of(attribute)::equals);
  }

  /** The days on which an earlier case begins to count, or passes an age that a rule names. */
  private Stream<Double> anniversaries(Type.Ordered line, Values problem) {
    if (!bearsOnHistory() || context.rules().historyDate().isEmpty()) {
      return Stream.empty();
    }
    List<Double> ages =
        Stream.concat(
                Stream.of(0.0),
                numbers(context.rules().mentions().of("daysAgo").literals().stream()))
            .toList();
    return context.cases().ofSubject(problem, context.filter()).stream()
        .map(each -> each.get(attribute.name()))
        .filter(Similarity::tells)
        .flatMap(date -> ages.stream().map(age -> line.span(date).high() + age));
  }

  private static Stream<Double> numbers(Stream<String> texts) {
    return texts.map(text -> Numbers.read(text).point()).filter(Double::isFinite);
  }

  private Mentions.Mention mention(Attribute each) {
    return context.rules().mentions().of(each.name());
  }

  /** All values of a list; of any other text, those that rules name; of a set, their mixes too. */
  private List<Value> choices() {
    Type type = attribute.type();
    if (type instanceof Type.Bool) {
      return List.of(new Value.Flag(false), new Value.Flag(true));
    }
    List<Value> named =
        type.takesAnyText() || type instanceof Type.Tags
            ? points(mention(attribute).literals().stream()).toList()
            : List.of();
    return Stream.of(
            points(context.vocabulary().listed(attribute.name()).stream()),
            named.stream(),
            mixes(named))
        .flatMap(each -> each)
        .distinct()
        .toList();
  }

  private Stream<Value> points(Stream<String> texts) {
    return texts.flatMap(text -> point(attribute.type(), text).stream());
  }

  /**
   * Each set of some items. Where those are too many: each of up to three, or lacking one at most.
   */
  private Stream<Value> mixes(List<Value> sets) {
    if (!(attribute.type() instanceof Type.Tags)) {
      return Stream.empty();
    }
    List<String> items =
        sets.stream().flatMap(each -> ((Value.Items) each).items().stream()).distinct().toList();
    int count = items.size();
    return IntStream.rangeClosed(0, count)
        .filter(size -> count <= MIXED_ITEMS || size <= 3 || size >= count - 1)
        .boxed()
        .flatMap(size -> Streams.of(CombinatoricsUtils.combinationsIterator(count, size)))
        .limit(GRID)
        .map(
            chosen -> new Value.Items(IntStream.of(chosen).mapToObj(items::get).sorted().toList()));
  }

  private static Optional<Value> point(Type type, String text) {
    try {
      return Optional.of(type.point(new Value.Symbol(text)));
    } catch (InputException meantOtherwise) {
      return Optional.empty();
    }
  }

  /** Adds the points of a range, and gives its ordinary part. */
  private Type.Range along(Type.Ordered line, Value region, Values problem) {
    Checks checks = attribute.checks();
    Type.Range given = line.span(region);
    boolean daily = line instanceof Type.Moment moment && moment.kind() == Moments.Kind.TIME;
    Type.Range whole =
        new Type.Range(
            checks.limited(daily ? Math.max(0, given.low()) : given.low()),
            checks.limited(daily ? Math.min(24 - 1 / 3600.0, given.high()) : given.high()));
    Type.Range known =
        context.experience(attribute).orElse(new Type.Range(whole.clamp(0), whole.clamp(0)));
    Type.Range ordinary =
        new Type.Range(
            whole.clamp(Double.isFinite(given.low()) ? given.low() : known.low()),
            whole.clamp(Double.isFinite(given.high()) ? given.high() : known.high()));
    TreeSet<Double> marks = new TreeSet<>(List.of(ordinary.low(), ordinary.high()));
    Stream.concat(limits(attribute), anniversaries(line, problem))
        .filter(each -> whole.clamp(each) == each)
        .forEach(marks::add);
    // An open end reaches past every limit and, unless it is just "any", past all experience.
    boolean any = region instanceof Value.Any;
    double reach = (any ? 0 : 1.5 * known.width()) + 1;
    double low =
        any && marks.first() == ordinary.low()
            ? ordinary.low()
            : whole.clamp(Math.floor(marks.first() - reach));
    double high =
        any && marks.last() == ordinary.high()
            ? ordinary.high()
            : whole.clamp(Math.ceil(marks.last() + reach));
    List<Double> inOrder = List.copyOf(marks);
    List<Value> found = new ArrayList<>();
    for (int i = 0; i < inOrder.size(); i++) {
      if (i > 0 && inOrder.size() > 2) {
        Type.Range gap = new Type.Range(inOrder.get(i - 1), inOrder.get(i));
        found.add(at(gap.low() / 2 + gap.high() / 2, gap));
      }
      found.add(line.at(inOrder.get(i)));
    }
    found.addAll(crossings(new Type.Range(low, high), problem));
    found.addAll(List.of(line.at(low), line.at(high)));
    found.stream().distinct().forEach(points::add);
    return ordinary;
  }

  /** The positions that the rules which read an attribute, and the formulas over it, name. */
  private Stream<Double> limits(Attribute read) {
    Stream<String> inFormulas =
        dependents.stream()
            .flatMap(each -> Stream.ofNullable(each.formula()))
            .filter(each -> each.inputs().contains(read.name()))
            .flatMap(each -> Mentions.literals(each.text()));
    Stream<String> texts = Stream.concat(mention(read).literals().stream(), inFormulas);
    if (read.type() instanceof Type.Moment moment) {
      return texts
          .filter(text -> text.matches(".*\\d[-:]\\d.*"))
          .flatMap(text -> point(moment, text).stream())
          .map(moment::position);
    }
    return numbers(texts);
  }

  /** A point for each way in which the virtual numbers lie to their own limits. */
  private List<Value> crossings(Type.Range span, Values problem) {
    Map<String, double[]> limits = new TreeMap<>();
    dependents.stream()
        .filter(each -> each.isVirtual() && each.isNumber() && mention(each).any())
        .forEach(
            each ->
                limits.put(
                    each.name(), limits(each).mapToDouble(x -> x).sorted().distinct().toArray()));
    Map<List<Integer>, Value> byPlaces = new LinkedHashMap<>();
    for (int i = 0; i <= GRID && !limits.isEmpty(); i++) {
      Type.Ordered line = (Type.Ordered) attribute.type();
      Value point =
          line.at(span.clamp(Numbers.significant(span.low() + span.width() * i / GRID, 12)));
      Values derived = context.vocabulary().derive(problem.with(Map.of(attribute.name(), point)));
      byPlaces.putIfAbsent(
          limits.entrySet().stream()
              .map(
                  each ->
                      Arrays.binarySearch(
                          each.getValue(), derived.number(each.getKey()).orElse(Double.NaN)))
              .toList(),
          point);
    }
    return List.copyOf(byPlaces.values());
  }
}
