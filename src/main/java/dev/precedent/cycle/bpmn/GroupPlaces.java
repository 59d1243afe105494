package dev.precedent.cycle.bpmn;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.SubjectHistory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what the rules of each business rule task can see and do, from where it stands. */
public final class GroupPlaces {
  private static final Set<String> ALWAYS =
      Set.of("Problem", "Thresholds", "DecisionDate", "DmnDecision");
  private static final Set<String> LATER =
      Set.of(
          "Solution",
          "Assessment",
          "Confirmed",
          "StoredCase",
          "Upkeep",
          "MonitorAlarm",
          "KnowledgeAge");

  private GroupPlaces() {}

  /** By group, for the cycle and for maintenance. */
  public static Map<String, GroupPlace> of(
      Collection<ProcessModel> processes, Vocabulary vocabulary) {
    Map<String, GroupPlace> places = new TreeMap<>();
    for (ProcessModel process : processes) {
      for (Step step : process.steps()) {
        if (step.work() instanceof Work.Rules rules) {
          places.merge(
              rules.group(),
              process.path.equals(Knowledge.PROCESS)
                  ? inCycle(process, step, rules.group())
                  : anywhere(groups(process.before(step)), vocabulary),
              GroupPlace::and);
        }
      }
    }
    return places;
  }

  /**
   * For the groups of a file that cannot be read, so that its fault is not echoed by every rule.
   */
  public static Map<String, GroupPlace> guessed(String xml, Vocabulary vocabulary) {
    Set<String> groups =
        Stream.concat(
                FactCatalog.GROUPS.stream(),
                Pattern.compile("(?:ruleFlowGroup|decisionRef)=[\"']([^\"']+)")
                    .matcher(xml)
                    .results()
                    .map(found -> found.group(1)))
            .collect(Collectors.toSet());
    return groups.stream()
        .collect(Collectors.toMap(group -> group, group -> anywhere(groups, vocabulary)));
  }

  private static GroupPlace anywhere(Set<String> earlier, Vocabulary vocabulary) {
    return new GroupPlace(earlier, new FactCatalog(vocabulary, List.of()).names(), false, false);
  }

  private static GroupPlace inCycle(ProcessModel process, Step step, String group) {
    Predicate<Step> isReview = each -> each.work() instanceof Work.Review;
    List<Step> reviews = process.where(isReview);
    List<Step> before = process.before(step);
    boolean confirmed = process.after(process.starts(true)).contains(step);
    boolean later = confirmed || process.after(reviews).contains(step);
    Set<String> facts = new HashSet<>(ALWAYS);
    if (process.after(process.starts(false), isReview).contains(step)) {
      facts.add(SubjectHistory.FACT);
      facts.addAll(
          List.of("adapt", "transform").contains(group)
              ? List.of()
              : List.of("Assessment", "MonitorAlarm", "SpotCheck"));
      if (before.stream()
          .anyMatch(each -> each.work().equals(new Work.Serve(Operation.RETRIEVE)))) {
        facts.add("Precedent");
      }
      if (!precedesVote(process, step)) {
        facts.add("Solution");
      }
    }
    facts.addAll(later ? LATER : Set.of());
    Set<String> earlier = new HashSet<>(groups(before));
    earlier.addAll(confirmed ? groups(process.after(process.starts(false))) : Set.of());
    return new GroupPlace(earlier, facts, later, isSettled(process, step));
  }

  /**
   * Whether a step may run on an outcome, or after a review's event, with no verdict in between.
   */
  public static boolean isSettled(ProcessModel process, Step step) {
    Predicate<Step> isReview = each -> each.work() instanceof Work.Review;
    List<Step> origins = new ArrayList<>(process.starts(true));
    process.where(isReview).forEach(review -> origins.addAll(process.boundariesOf(review.id())));
    return process.after(origins, isReview).contains(step);
  }

  /** Whether the vote is sure to come after a step, and to replace any solution. */
  public static boolean precedesVote(ProcessModel process, Step step) {
    return process.after(List.of(step)).stream().anyMatch(GroupPlaces::combines)
        && process.before(step).stream().noneMatch(GroupPlaces::combines);
  }

  private static boolean combines(Step step) {
    return step.work().equals(new Work.Serve(Operation.COMBINE));
  }

  private static Set<String> groups(Collection<Step> steps) {
    return steps.stream()
        .flatMap(
            each ->
                each.work() instanceof Work.Rules rules ? Stream.of(rules.group()) : Stream.empty())
        .collect(Collectors.toSet());
  }
}
