package dev.precedent.authoring;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Case;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers the same problems under two versions of the knowledge, on all cores, and stores nothing.
 */
final class VersionComparer {
  private static final Set<String> REDUNDANT = Set.of("auxiliary", "support");

  private static final int RIGHT = 2;

  private final ImpactVersion before;
  private final ImpactVersion after;
  private final RuleEdits edits;
  private final Agreement agreement;
  private final Progress progress;

  /**
   * One problem to ask both.
   *
   * @param source {@code decision} or {@code case}
   * @param asked the problem, and what held for it if that is known. The case of this id is hidden
   * @param context the context to answer in, or empty
   * @param date the day to answer for
   */
  record Probe(String source, Case asked, String context, LocalDate date) {}

  /**
   * A problem that both could take, with 1 for each side that is right, and each number's two
   * errors.
   */
  private record Pair(
      String source,
      Optional<Impact.Difference> difference,
      Optional<Impact.Shift> right,
      Map<String, Impact.Shift> errors,
      boolean failsInBoth) {}

  VersionComparer(
      ImpactVersion before, ImpactVersion after, Agreement agreement, Progress progress) {
    this.before = before;
    this.after = after;
    this.agreement = agreement;
    this.progress = progress;
    edits = new RuleEdits(before, after);
  }

  /** The notes are the caller's own; more are added. */
  Impact compare(String against, List<Probe> probes, List<String> notes) {
    AtomicLong done = new AtomicLong();
    List<Pair> pairs =
        probes.parallelStream()
            .flatMap(
                probe -> {
                  progress.report("Comparing", done.incrementAndGet(), probes.size());
                  return pair(probe).stream();
                })
            .toList();
    List<Impact.Difference> differences =
        pairs.stream()
            .flatMap(pair -> pair.difference.stream())
            .sorted(Comparator.comparing(Impact.Difference::kind))
            .toList();
    Function<String, Impact.Tally> tally =
        source ->
            Impact.Tally.of(
                pairs.stream().filter(pair -> pair.source.equals(source)).count(),
                differences.stream().filter(each -> each.source().equals(source)).toList());
    List<Impact.Shift> right = pairs.stream().flatMap(pair -> pair.right.stream()).toList();
    List<String> said = new ArrayList<>(notes);
    said.addAll(
        limits(probes.size() - pairs.size(), pairs.stream().filter(Pair::failsInBoth).count()));
    Map<String, String> old = categories(before, said);
    Map<String, String> now = categories(after, said);
    Function<Set<String>, List<String>> became =
        kinds ->
            now.keySet().stream()
                .filter(
                    id ->
                        kinds.contains(now.get(id))
                            && old.containsKey(id)
                            && !kinds.contains(old.get(id)))
                .toList();
    return new Impact(
        against,
        KnowledgeFiles.differing(before.knowledge.files(), after.knowledge.files()),
        tally.apply("decision"),
        tally.apply("case"),
        right.isEmpty() ? null : mean(right),
        errors(pairs),
        byRule(differences),
        differences,
        became.apply(REDUNDANT),
        became.apply(Set.of("pivotal")),
        said.stream().distinct().toList());
  }

  private Optional<Pair> pair(Probe probe) {
    return before
        .answer(probe.asked, probe.context, probe.date)
        .flatMap(
            old ->
                after
                    .answer(probe.asked, probe.context, probe.date)
                    .map(now -> pair(probe, old, now)));
  }

  private Pair pair(Probe probe, ImpactVersion.Run old, ImpactVersion.Run now) {
    Values truth = probe.asked.solution().only(after.knowledge.domain().vocabulary().solution());
    Values first = requireNonNullElse(old.reply().solution(), Values.NONE);
    Values second = requireNonNullElse(now.reply().solution(), Values.NONE);
    Map<String, Impact.Shift> errors = new HashMap<>(0);
    for (String name : truth.known().keySet()) {
      if (Stream.of(truth, first, second).allMatch(values -> values.number(name).isPresent())) {
        ToDoubleFunction<Values> error =
            values ->
                Math.abs(values.number(name).orElseThrow() - truth.number(name).orElseThrow());
        errors.put(name, new Impact.Shift(error.applyAsDouble(first), error.applyAsDouble(second)));
      }
    }
    int was = grade(old.reply(), truth);
    int is = grade(now.reply(), truth);
    int gain = is - was;
    Impact.Kind kind =
        gain > 0 ? Impact.Kind.FIXED : gain < 0 ? Impact.Kind.BROKEN : Impact.Kind.CHANGED;
    boolean failsInBoth = !old.reply().error().isEmpty() && !now.reply().error().isEmpty();
    return new Pair(
        probe.source,
        failsInBoth || old.reply().equals(now.reply())
            ? Optional.empty()
            : Optional.of(
                new Impact.Difference(
                    kind,
                    probe.source,
                    probe.asked.id(),
                    old.reply(),
                    now.reply(),
                    truth.isEmpty() ? null : truth,
                    edits.behind(old, now))),
        truth.isEmpty()
            ? Optional.empty()
            : Optional.of(new Impact.Shift(was == RIGHT ? 1 : 0, is == RIGHT ? 1 : 0)),
        errors,
        failsInBoth);
  }

  /**
   * A failure is worse than an answer that is wrong or withheld, and that is worse than a right
   * one.
   */
  private int grade(Impact.Reply reply, Values truth) {
    Values solution = reply.solution();
    if (!reply.error().isEmpty()) {
      return 0;
    } else if (solution == null || truth.isEmpty()) {
      return 1;
    }
    Map<String, Value> stated = new HashMap<>(solution.known());
    stated.keySet().retainAll(truth.known().keySet());
    return agreement.holds(new Values(stated), truth) ? RIGHT : 1;
  }

  private static Map<String, Impact.Shift> errors(List<Pair> pairs) {
    Map<String, Impact.Shift> means = new TreeMap<>();
    pairs.stream()
        .flatMap(pair -> pair.errors.entrySet().stream())
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
        .forEach((name, all) -> means.put(name, mean(all)));
    return means;
  }

  private static Impact.Shift mean(List<Impact.Shift> all) {
    return new Impact.Shift(
        all.stream().collect(Collectors.averagingDouble(Impact.Shift::before)),
        all.stream().collect(Collectors.averagingDouble(Impact.Shift::after)));
  }

  private List<Impact.ByRule> byRule(List<Impact.Difference> differences) {
    Map<String, List<Impact.Difference>> grouped = new TreeMap<>();
    for (Impact.Difference each : differences) {
      (each.rules().isEmpty() ? List.of("") : each.rules())
          .forEach(rule -> grouped.computeIfAbsent(rule, any -> new ArrayList<>()).add(each));
    }
    List<Impact.ByRule> rules = new ArrayList<>();
    grouped.forEach(
        (rule, own) -> {
          Impact.Tally tally = Impact.Tally.of(own.size(), own);
          rules.add(
              new Impact.ByRule(
                  rule, edits.kindOf(rule), tally.fixed(), tally.broken(), tally.changed()));
        });
    return rules.stream().sorted(Comparator.comparingLong(each -> -each.broken())).toList();
  }

  private static Map<String, String> categories(ImpactVersion side, List<String> notes) {
    try {
      return side.working.competence(
          new MaintenanceProcess(side.knowledge, WhyNotTracer.NONE, RuleCache.NONE));
    } catch (RuleException e) {
      notes.add("Redundant and pivotal cases were not compared, since a rule fails on some case.");
      return Map.of();
    }
  }

  private List<String> limits(int skipped, long failing) {
    List<String> notes = new ArrayList<>(after.knowledge.policy().warnings());
    if (skipped > 0) {
      notes.add(
          "Left out, for a value or a context that one version lacks: "
              + Spelling.count(skipped, "problem")
              + ".");
    }
    if (before.unfit > 0) {
      notes.add(
          "The earlier version answered without "
              + Spelling.count(before.unfit, "case")
              + " whose values it lacks.");
    }
    if (failing > 0) {
      notes.add(
          "A rule fails under both versions on "
              + Spelling.count(failing, "problem")
              + ". evaluate names it.");
    }
    if (before.knowledge.learned().isPresent() || after.knowledge.learned().isPresent()) {
      notes.add(
          "What was learned has seen these cases, so a version with it looks better than it is on"
              + " new problems.");
    }
    return notes;
  }
}
