package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.ChangeRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch of changes. Each is tried on the cases as the earlier ones left them, and refused if it
 * is unsafe.
 */
final class Plan {
  /** How often rules may change one case before a person must look at it. */
  private static final int CHANGES = 12;

  private final WorkingSet working;
  private final Operations operations;
  private final SubjectHistoryGuard histories;
  private final Safeguards safeguards;
  private final List<Proposal> proposals = new ArrayList<>();
  private final List<Proposal> refused = new ArrayList<>();
  private final Set<String> retired = new LinkedHashSet<>();
  private final Map<String, Written> written = new LinkedHashMap<>();

  /**
   * The states that this batch has made, current or not. In the index, each has its place here as
   * its id.
   */
  private final List<Case> made = new ArrayList<>();

  private final Map<String, List<Case>> madeOf = new HashMap<>();

  private CaseBase fresh;

  /** For each class, the current cases that are known to have it; in a whole working set, all. */
  private final Map<Values, Set<String>> members = new HashMap<>();

  private int lastNumber;

  /** A state to store. */
  record Written(Case value, Origin origin) {}

  Plan(WorkingSet working, List<ChangeRequest> requests, boolean applies) {
    this.working = working;
    operations = new Operations(working);
    histories = new SubjectHistoryGuard(working.knowledge);
    safeguards = new Safeguards(working);
    fresh = CaseBase.empty(working.knowledge.authored().vocabulary(), working.generality.overlap);
    if (!requests.isEmpty()) {
      working.answering().forEach(each -> classmates(each).add(each.id()));
    }
    Set<List<Object>> seen = new HashSet<>();
    for (ChangeRequest request : requests) {
      Change change = request.change();
      // A rule over pairs finds each in both orders.
      if (seen.add(
          List.of(
              change.constraints(),
              change.operation(),
              Set.copyOf(request.cases()),
              change.widened(),
              change.values()))) {
        try {
          proposals.add(
              change instanceof Change.NewClass ? newClass(request, applies) : attempt(request));
        } catch (InputException e) {
          refused.add(
              new Proposal(
                  change.operation(),
                  request.rule(),
                  request.cases(),
                  String.valueOf(e.getMessage()),
                  null,
                  Map.of()));
        }
      }
    }
  }

  List<Proposal> proposals() {
    return List.copyOf(proposals);
  }

  List<Proposal> refused() {
    return List.copyOf(refused);
  }

  /** The stored cases that go. */
  Set<String> retired() {
    return retired.stream()
        .filter(working.cases::containsKey)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  List<Written> written() {
    return List.copyOf(written.values());
  }

  /** By how many cases the base grows. */
  int growth() {
    return (int) written.keySet().stream().filter(id -> !working.cases.containsKey(id)).count()
        - retired().size();
  }

  /** The working set's cases after the batch. */
  List<Case> result() {
    return Stream.concat(working.cases.keySet().stream(), written.keySet().stream())
        .distinct()
        .flatMap(id -> current(id).stream())
        .toList();
  }

  private static Proposal newClass(ChangeRequest request, boolean applies) {
    String how =
        "A person makes it a class, by naming group "
            + request.cases().get(0)
            + " under Patterns or with \"precedent novel name\".";
    Operations.require(!applies, how);
    return new Proposal(
        request.change().operation(),
        request.rule(),
        request.cases(),
        (request.change().reason() + ". " + how).replaceFirst("^\\. ", ""),
        null,
        Map.of());
  }

  private Proposal attempt(ChangeRequest request) {
    List<Case> parents = request.cases().stream().map(this::take).toList();
    Optional<Case> result = operations.apply(request.change(), parents);
    histories.requireKept(request, parents);
    safeguards.require(request, parents);
    if (result.isEmpty()) {
      requireAnotherOfItsClass(parents.get(0));
    } else if (parents.stream().noneMatch(parent -> parent.hasProblemOf(result.get()))) {
      requireNoNewConflict(result.get(), parents);
      if (!request.rule().isEmpty()) {
        requireProgress(result.get(), parents);
      }
    }
    Optional<Case> named =
        result.map(
            each ->
                each.id().isEmpty()
                    ? each.withId(
                        newId(
                            request.change() instanceof Change.Invent
                                ? "artificial-"
                                : parents.isEmpty() ? "added-" : "merged-"))
                    : each);
    List<String> roots =
        parents.stream().flatMap(parent -> storedParents(parent.id())).distinct().toList();
    for (Case parent : parents) {
      written.remove(parent.id());
      retired.add(parent.id());
    }
    String reason =
        request.change().reason().isEmpty() ? request.rule() : request.change().reason();
    named.ifPresent(
        each ->
            write(
                each,
                new Origin(
                    request.change().operation(),
                    request.rule().isEmpty() ? reason : request.rule(),
                    null,
                    roots),
                parents));
    Map<String, Value> changes = new LinkedHashMap<>();
    for (String name :
        named.isPresent() ? working.knowledge.authored().vocabulary().names() : Set.<String>of()) {
      if (!named
          .get()
          .get(name)
          .equals(parents.isEmpty() ? Value.UNKNOWN : parents.get(0).get(name))) {
        changes.put(name, named.get().get(name));
      }
    }
    return new Proposal(
        request.change().operation(),
        request.rule(),
        request.cases(),
        reason,
        named.map(Case::id).orElse(null),
        changes);
  }

  private Case take(String id) {
    if (working.archive.isProtected(id)) {
      throw new InputException("Case " + id + " is protected.");
    }
    return current(id)
        .orElseThrow(
            () ->
                new InputException(
                    retired.contains(id)
                        ? "An earlier change has already taken case " + id + "."
                        : "There is no current case " + Spelling.quote(id) + "."));
  }

  private Optional<Case> current(String id) {
    return Optional.ofNullable(written.get(id))
        .map(Written::value)
        .or(() -> Optional.ofNullable(retired.contains(id) ? null : working.cases.get(id)));
  }

  private Stream<String> storedParents(String id) {
    return Optional.ofNullable(written.get(id))
        .map(each -> each.origin.parents().stream())
        .orElse(Stream.of(id));
  }

  private void write(Case state, Origin origin, List<Case> parents) {
    retired.remove(state.id());
    written.put(state.id(), new Written(state, origin));
    if (state.canAnswer()) {
      classmates(state).add(state.id());
    }
    if (parents.stream()
        .noneMatch(parent -> parent.id().equals(state.id()) && parent.hasProblemOf(state))) {
      made.add(state);
      madeOf.computeIfAbsent(state.id(), id -> new ArrayList<>(1)).add(state);
      CaseBase.Edit edit = fresh.edit();
      edit.add(state.withId(Integer.toString(made.size() - 1)).at(made.size()));
      fresh = edit.commit(made.size());
    }
  }

  private String newId(String stem) {
    String id;
    do {
      id = stem + ++lastNumber;
    } while (working.archive.has(id));
    return id;
  }

  /** The current cases that may cover a problem, or that it may cover. */
  private Stream<Case> overlapping(Values problem, Filter.@Nullable Condition where) {
    return Stream.concat(
            working.overlapping(working.base, problem, where).stream(),
            working.overlapping(fresh, problem, where).stream()
                .map(each -> made.get(Integer.parseInt(each.id()))))
        .filter(other -> !retired.contains(other.id()))
        .map(other -> current(other.id()).orElse(other));
  }

  private void requireNoNewConflict(Case result, List<Case> parents) {
    BiPredicate<Case, Case> clash =
        (one, other) -> working.conflicts(one, other) || working.conflicts(other, one);
    overlapping(result.problem(), working.agreement.differingFrom(result.solution()))
        .filter(
            other ->
                clash.test(result, other)
                    && parents.stream().noneMatch(parent -> clash.test(parent, other)))
        .findFirst()
        .ifPresent(
            other -> {
              throw new InputException(
                  "It would be in conflict with case "
                      + other.id()
                      + ", which has another solution.");
            });
  }

  private Set<String> classmates(Case of) {
    return members.computeIfAbsent(
        working.agreement.classOf(of.solution()), label -> new LinkedHashSet<>());
  }

  private void requireAnotherOfItsClass(Case going) {
    Predicate<String> gone = id -> id.equals(going.id()) || retired.contains(id);
    Set<String> known = classmates(going);
    for (Iterator<String> ids = known.iterator(); ids.hasNext(); ) {
      String id = ids.next();
      if (!gone.test(id)) {
        return;
      } else if (retired.contains(id)) {
        ids.remove();
      }
    }
    if (going.canAnswer()) {
      known.add(
          witness(working.agreement.classOf(going.solution()), gone)
              .orElseThrow(
                  () ->
                      new InputException(
                          "Case " + going.id() + " is the last with its solution.")));
    }
  }

  /**
   * A case with a class that no known member has: one outside the working set, or one whose
   * solution says more.
   */
  private Optional<String> witness(Values label, Predicate<String> gone) {
    if (working.whole
        && working.domain.vocabulary().solution().stream()
            .allMatch(each -> each.isNumber() || label.get(each.name()).isKnown())) {
      return Optional.empty();
    }
    return Stream.concat(
            written.values().stream().map(Written::value),
            working.base.sample(1, new Filter(0, Filter.having(label), gone)).stream()
                .map(Neighbour::toCase))
        .filter(
            each ->
                !gone.test(each.id())
                    && working
                        .agreement
                        .classOf(each.solution())
                        .known()
                        .entrySet()
                        .containsAll(label.known().entrySet()))
        .map(Case::id)
        .findFirst();
  }

  /**
   * Keeps rules that generalize and specialize from chasing each other, and one that adds from
   * doing so at each run.
   */
  private void requireProgress(Case result, List<Case> parents) {
    if (parents.isEmpty()
        && overlapping(result.problem(), null)
            .anyMatch(other -> working.generality.subsumes(other, result))) {
      throw new InputException("A stored case says that already.");
    } else if (parents.size() == 1) {
      List<Case> past =
          Stream.concat(
                  working.archive.pastStates(result.id()).stream(),
                  madeOf.getOrDefault(result.id(), List.of()).stream())
              .toList();
      if (past.stream().anyMatch(state -> state.hasProblemOf(result))) {
        throw new InputException(
            "It would take case " + result.id() + " back to an earlier state.");
      } else if (past.stream().map(Case::problem).distinct().count() > CHANGES) {
        throw new InputException(
            "Rules have changed case " + result.id() + " " + CHANGES + " times already.");
      }
    }
  }
}
