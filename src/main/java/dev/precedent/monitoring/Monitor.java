package dev.precedent.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Tables;
import dev.precedent.store.oversight.OutcomeTable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reports on the stored decisions. It counts them all, and of very many it reads a sample from each
 * period.
 */
public final class Monitor {
  /** It reads about so many decisions with an outcome at most, and so many without. */
  static final int READ = 10_000;

  private static final int MOST_PERIODS = 400;
  private static final int REFERENCE = 2_000;
  private static final LocalDate EARLIEST = LocalDate.of(1, 1, 1);
  private static final LocalDate LATEST = LocalDate.of(9999, 12, 31);

  private final Tables tables;
  private final Knowledge knowledge;
  private final Vocabulary vocabulary;
  private final Function<Decision, Observation> reader;
  private final ShiftFinder shifts;
  private final Tolerances tolerances;
  private final List<String> versions;
  private final int budget;
  private final Map<String, Double> byNumber = new LinkedHashMap<>();

  /**
   * On the decisions of some versions; with none, on all. The promise and the alarms are those of
   * the knowledge.
   */
  public Monitor(Tables tables, Knowledge knowledge, List<String> versions) {
    this(tables, knowledge, versions, READ);
  }

  Monitor(Tables tables, Knowledge knowledge, List<String> versions, int budget) {
    this.tables = tables;
    this.knowledge = knowledge;
    this.versions = versions;
    this.budget = budget;
    vocabulary = knowledge.authored().vocabulary();
    tolerances = Observation.tolerances(tables, knowledge);
    reader = Observation.reader(tables, tolerances);
    vocabulary.solution().stream()
        .filter(Attribute::isNumber)
        .forEach(each -> byNumber.put(each.name(), tolerances.of(each.name())));
    shifts =
        new ShiftFinder(
            vocabulary, tables.survey().sampleProblems(knowledge.learnedAt(), REFERENCE));
  }

  public MonitorReport report(MonitorOptions options) {
    Optional<Attribute> by =
        Optional.of(options.by())
            .filter(name -> !name.isEmpty())
            .map(name -> Subgroups.attribute(vocabulary, name));
    List<OutcomeTable.Day> days =
        tables
            .outcomes()
            .days(
                new OutcomeTable.Scope(
                    requireNonNullElse(options.from(), EARLIEST),
                    requireNonNullElse(options.to(), LATEST),
                    versions));
    Map<String, List<Sampled>> periods = days.isEmpty() ? Map.of() : read(days, options.period());
    List<Sampled> all = periods.values().stream().flatMap(List::stream).toList();
    List<Alarm> alarms = new PromiseKeeper(tables, knowledge).tests().alarms();
    List<Values> problems =
        Sampled.where(all, seen -> seen.course() != Observation.Course.SUPERSEDED).stream()
            .map(each -> each.seen().problem())
            .toList();
    return new MonitorReport(
        new FigureCounter(vocabulary, tolerances, all).figures("all", shifts),
        days.isEmpty() ? null : days.get(0).day().toString(),
        days.isEmpty() ? null : days.get(days.size() - 1).day().toString(),
        knowledge.policy().calibration().map(Calibration::heldOut).orElse(null),
        PromiseTests.limit(knowledge.domain()).orElse(null),
        vocabulary.solutionKind() == SolutionKind.NUMBERS ? byNumber : Map.of(),
        alarms,
        shifts.in(
            problems.subList(Math.max(0, problems.size() - ShiftFinder.ENOUGH), problems.size())),
        figures(periods),
        by.map(Attribute::name).orElse(""),
        by.map(attribute -> figures(Subgroups.of(vocabulary, attribute, all))).orElse(List.of()),
        notes(all, alarms));
  }

  private List<LiveFigures> figures(Map<String, List<Sampled>> parts) {
    return List.copyOf(parts.entrySet()).parallelStream()
        .map(
            each ->
                new FigureCounter(vocabulary, tolerances, each.getValue())
                    .figures(each.getKey(), shifts))
        .toList();
  }

  private Map<String, List<Sampled>> read(
      List<OutcomeTable.Day> days, @Nullable PeriodLength wanted) {
    PeriodLength length =
        wanted != null
            ? wanted
            : PeriodLength.suiting(days.get(0).day(), days.get(days.size() - 1).day());
    Map<String, List<OutcomeTable.Day>> periods =
        days.stream()
            .collect(
                Collectors.groupingBy(
                    each -> length.nameOf(each.day()), LinkedHashMap::new, Collectors.toList()));
    if (periods.size() > MOST_PERIODS && wanted != null) {
      throw new InputException(
          "that makes %d periods, and the limit is %d. Take a longer period, or fewer days."
              .formatted(periods.size(), MOST_PERIODS));
    }
    ToLongFunction<List<OutcomeTable.Day>> judged =
        some -> some.stream().mapToLong(OutcomeTable.Day::outcomes).sum();
    ToLongFunction<List<OutcomeTable.Day>> open =
        some -> some.stream().mapToLong(each -> each.decisions() - each.outcomes()).sum();
    double mostJudged = quota(periods.values().stream().mapToLong(judged));
    double mostOpen = quota(periods.values().stream().mapToLong(open));
    Map<String, List<Sampled>> read = new LinkedHashMap<>();
    periods.forEach(
        (name, some) -> {
          long with = judged.applyAsLong(some);
          long without = open.applyAsLong(some);
          List<Observation> sample =
              tables
                  .outcomes()
                  .sample(
                      new OutcomeTable.Scope(
                          some.get(0).day(), some.get(some.size() - 1).day(), versions),
                      Math.min(1, mostOpen / Math.max(1, without)),
                      Math.min(1, mostJudged / Math.max(1, with)))
                  .stream()
                  .map(reader)
                  .toList();
          double found = sample.stream().filter(seen -> seen.result() != null).count();
          read.put(
              name,
              sample.stream()
                  .map(
                      seen ->
                          new Sampled(
                              seen,
                              seen.result() != null
                                  ? with / found
                                  : without / (sample.size() - found)))
                  .toList());
        });
    return read;
  }

  /**
   * The most to read of each period, so that a small one is read whole and all together keep the
   * budget.
   */
  private double quota(LongStream sizes) {
    long[] sorted = sizes.sorted().toArray();
    double left = budget;
    for (int i = 0; i < sorted.length; i++) {
      if (sorted[i] > left / (sorted.length - i)) {
        return left / (sorted.length - i);
      }
      left -= sorted[i];
    }
    return budget;
  }

  private List<String> notes(List<Sampled> all, List<Alarm> alarms) {
    List<String> notes = new ArrayList<>();
    long decisions = Math.round(Sampled.sum(all));
    if (all.size() < decisions) {
      notes.add(
          "The figures rest on a sample of %s out of %s. Fewer days give exact ones."
              .formatted(
                  Spelling.count(all.size(), "decision"),
                  String.format(Locale.ROOT, "%,d", decisions)));
    }
    List<Sampled> sure =
        Sampled.where(
            all,
            seen ->
                seen.course() == Observation.Course.UNREVIEWED
                    || seen.course() == Observation.Course.SPOT_CHECKED);
    double known = requireNonNullElse(Sampled.share(sure, seen -> seen.result() != null), 1.0);
    String advice =
        knowledge.domain().oversight().spotCheck() > 0
            ? ""
            : " To have a random share of them reviewed, set spotCheck under monitor in"
                + " domain.yaml.";
    if (known == 0) {
      notes.add(
          "No answer that skipped review has an outcome, so the accuracy says nothing of those."
              + advice);
    } else if (known < 0.5 && !advice.isEmpty()) {
      notes.add(
          "Only %s of the answers that skipped review have an outcome. If mistakes are reported more readily than successes, the accuracy is too low."
                  .formatted(Numbers.percent(known))
              + advice);
    }
    if (!alarms.isEmpty() && !knowledge.files().containsKey(KnowledgeFiles.MONITOR)) {
      notes.add(
          "This version is of an earlier release, and has no rule that acts on an alarm. Publish"
              + " the folder again.");
    }
    return notes;
  }
}
