package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Origin;
import dev.precedent.model.Spelling;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.Wish;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
public final class Plan {
  /** How often rules may change one case before a person must look at it. */
  private static final int CHANGES = 12;

  private final Stock stock;
  private final Operations operations;
  private final Histories histories;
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

  /** For each class, a case that was lately seen to have it. */
  private final Map<Values, String> witnesses = new HashMap<>();

  private int lastNumber;

  /** A state to store. */
  public record Written(Case value, Origin origin) {}

  Plan(Stock stock, List<Wish> wishes, boolean applies) {
    this.stock = stock;
    operations = new Operations(stock);
    histories = new Histories(stock.knowledge);
    safeguards = new Safeguards(stock);
    fresh = CaseBase.empty(stock.knowledge.authored().vocabulary(), stock.generality.overlap);
    Set<List<Object>> seen = new HashSet<>();
    for (Wish wish : wishes) {
      Change change = wish.change();
      // A rule over pairs finds each in both orders.
      if (seen.add(
          List.of(
              change.constraints(),
              change.operation(),
              Set.copyOf(wish.cases()),
              change.widened(),
              change.values()))) {
        try {
          proposals.add(
              change instanceof Change.NewClass ? newClass(wish, applies) : attempt(wish));
        } catch (InputException e) {
          refused.add(
              new Proposal(
                  change.operation(),
                  wish.rule(),
                  wish.cases(),
                  String.valueOf(e.getMessage()),
                  null,
                  Map.of()));
        }
      }
    }
  }

  public List<Proposal> proposals() {
    return List.copyOf(proposals);
  }

  public List<Proposal> refused() {
    return List.copyOf(refused);
  }

  /** The stored cases that go. */
  public Set<String> retired() {
    return retired.stream()
        .filter(stock.cases::containsKey)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public List<Written> written() {
    return List.copyOf(written.values());
  }

  /** By how many cases the base grows. */
  public int growth() {
    return (int) written.keySet().stream().filter(id -> !stock.cases.containsKey(id)).count()
        - retired().size();
  }

  /** The stock's cases after the batch. */
  public List<Case> result() {
    return Stream.concat(stock.cases.keySet().stream(), written.keySet().stream())
        .distinct()
        .flatMap(id -> current(id).stream())
        .toList();
  }

  private static Proposal newClass(Wish wish, boolean applies) {
    String how =
        "A person makes it a class, by naming group "
            + wish.cases().get(0)
            + " under Patterns or with \"precedent novel name\".";
    Operations.require(!applies, how);
    return new Proposal(
        wish.change().operation(),
        wish.rule(),
        wish.cases(),
        (wish.change().reason() + ". " + how).replaceFirst("^\\. ", ""),
        null,
        Map.of());
  }

  private Proposal attempt(Wish wish) {
    List<Case> parents = wish.cases().stream().map(this::take).toList();
    Optional<Case> result = operations.apply(wish.change(), parents);
    histories.requireKept(wish, parents);
    safeguards.require(wish, parents);
    if (result.isEmpty()) {
      requireAnotherOfItsClass(parents.get(0));
    } else if (parents.stream().noneMatch(parent -> parent.hasProblemOf(result.get()))) {
      requireNoNewConflict(result.get(), parents);
      if (!wish.rule().isEmpty()) {
        requireProgress(result.get(), parents);
      }
    }
    Optional<Case> named =
        result.map(
            each ->
                each.id().isEmpty()
                    ? each.withId(
                        newId(
                            wish.change() instanceof Change.Invent
                                ? "artificial-"
                                : parents.isEmpty() ? "added-" : "merged-"))
                    : each);
    List<String> roots =
        parents.stream().flatMap(parent -> storedParents(parent.id())).distinct().toList();
    for (Case parent : parents) {
      written.remove(parent.id());
      retired.add(parent.id());
    }
    String reason = wish.change().reason().isEmpty() ? wish.rule() : wish.change().reason();
    named.ifPresent(
        each ->
            write(
                each,
                new Origin(
                    wish.change().operation(),
                    wish.rule().isEmpty() ? reason : wish.rule(),
                    null,
                    roots),
                parents));
    Map<String, Value> changes = new LinkedHashMap<>();
    for (String name :
        named.isPresent() ? stock.knowledge.authored().vocabulary().names() : Set.<String>of()) {
      if (!named
          .get()
          .get(name)
          .equals(parents.isEmpty() ? Value.UNKNOWN : parents.get(0).get(name))) {
        changes.put(name, named.get().get(name));
      }
    }
    return new Proposal(
        wish.change().operation(),
        wish.rule(),
        wish.cases(),
        reason,
        named.map(Case::id).orElse(null),
        changes);
  }

  private Case take(String id) {
    if (stock.archive.isProtected(id)) {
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
        .or(() -> Optional.ofNullable(retired.contains(id) ? null : stock.cases.get(id)));
  }

  private Stream<String> storedParents(String id) {
    return Optional.ofNullable(written.get(id))
        .map(each -> each.origin.parents().stream())
        .orElse(Stream.of(id));
  }

  private void write(Case state, Origin origin, List<Case> parents) {
    retired.remove(state.id());
    written.put(state.id(), new Written(state, origin));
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
    } while (stock.archive.has(id));
    return id;
  }

  /** The current cases that may cover a problem, or that it may cover. */
  private Stream<Case> overlapping(Values problem, Filter.@Nullable Condition where) {
    return Stream.concat(
            stock.overlapping(stock.base, problem, where).stream(),
            stock.overlapping(fresh, problem, where).stream()
                .map(each -> made.get(Integer.parseInt(each.id()))))
        .filter(other -> !retired.contains(other.id()))
        .map(other -> current(other.id()).orElse(other));
  }

  private void requireNoNewConflict(Case result, List<Case> parents) {
    BiPredicate<Case, Case> clash =
        (one, other) -> stock.conflicts(one, other) || stock.conflicts(other, one);
    overlapping(result.problem(), stock.agreement.differingFrom(result.solution()))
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

  private void requireAnotherOfItsClass(Case going) {
    Values label = stock.agreement.classOf(going.solution());
    Predicate<String> gone = id -> id.equals(going.id()) || retired.contains(id);
    String witness = witnesses.get(label);
    if (going.solution().isEmpty() || (witness != null && !gone.test(witness))) {
      return;
    }
    Filter alike =
        new Filter(
            0,
            row ->
                new Value.Flag(
                    label.known().entrySet().stream()
                        .allMatch(
                            each ->
                                row.apply(each.getKey()).isRegion()
                                    || row.apply(each.getKey()).equals(each.getValue()))),
            gone);
    witnesses.put(
        label,
        Stream.concat(
                written.values().stream().map(Written::value),
                stock.base.sample(1, alike).stream().map(Neighbour::toCase))
            .filter(
                each ->
                    !gone.test(each.id())
                        && stock
                            .agreement
                            .classOf(each.solution())
                            .known()
                            .entrySet()
                            .containsAll(label.known().entrySet()))
            .findFirst()
            .orElseThrow(
                () -> new InputException("Case " + going.id() + " is the last with its solution."))
            .id());
  }

  /**
   * Keeps rules that generalize and specialize from chasing each other, and one that adds from
   * doing so at each run.
   */
  private void requireProgress(Case result, List<Case> parents) {
    if (parents.isEmpty()
        && overlapping(result.problem(), null)
            .anyMatch(other -> stock.generality.subsumes(other, result))) {
      throw new InputException("A stored case says that already.");
    } else if (parents.size() == 1) {
      List<Case> past =
          Stream.concat(
                  stock.archive.pastStates(result.id()).stream(),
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
