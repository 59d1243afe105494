package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Values;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.CaseRecord;
import dev.precedent.store.CaseUsageTable;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Lazy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The store, as maintenance asks about it. Each question is a read of its own. */
public final class StoreArchive implements Archive {
  /** The most first cases that are traced for one. */
  private static final int ROOTS = 200;

  /** So many of the latest novel problems are grouped. */
  private static final int NOVEL = 1_000;

  private final Store store;
  private final Map<String, List<CaseState>> histories = new ConcurrentHashMap<>();
  private final Vocabulary vocabulary;
  private final Supplier<Map<String, CaseRecord>> lives;
  private final Set<String> guarded;
  private final Set<Long> cancelled;

  public StoreArchive(
      Store store, Vocabulary vocabulary, Function<CaseUsageTable, Map<String, CaseRecord>> lives) {
    this.store = store;
    this.vocabulary = vocabulary;
    this.lives = new Lazy<>(() -> store.read(tables -> lives.apply(tables.usage())));
    guarded = store.read(tables -> tables.usage().protectedCases());
    cancelled = store.read(tables -> tables.batches().cancelled());
  }

  @Override
  public CaseRecord life(String id) {
    return lives.get().getOrDefault(id, CaseRecord.NEW);
  }

  @Override
  public boolean isProtected(String id) {
    return guarded.contains(id);
  }

  @Override
  public boolean has(String id) {
    return store.read(
        tables -> !tables.cases().history(id).isEmpty() || tables.cases().spentIds().contains(id));
  }

  @Override
  public List<Case> pastStates(String id) {
    List<Case> states = new ArrayList<>();
    for (CaseState state : history(id)) {
      if (state.origin().parents().isEmpty()) {
        states.clear();
      }
      states.add(
          state
              .value()
              .with(state.value().problem().only(vocabulary.given()), state.value().solution()));
    }
    return states;
  }

  @Override
  public List<Values> roots(String id) {
    List<Values> roots = new ArrayList<>();
    Deque<Map.Entry<String, Long>> open = new ArrayDeque<>(List.of(Map.entry(id, Long.MAX_VALUE)));
    while (!open.isEmpty() && roots.size() < ROOTS) {
      Map.Entry<String, Long> next = open.pop();
      history(next.getKey()).stream()
          .filter(state -> state.revision() < next.getValue())
          .reduce((earlier, later) -> later)
          .ifPresent(
              state -> {
                state
                    .origin()
                    .parents()
                    .forEach(parent -> open.push(Map.entry(parent, state.revision())));
                if (state.origin().parents().isEmpty()) {
                  roots.add(state.value().problem());
                }
              });
    }
    return roots;
  }

  @Override
  public Map<Values, Long> solutions() {
    return store.read(tables -> tables.cases().solutions());
  }

  @Override
  public List<Values> latestSolutions(int count) {
    return store.read(tables -> tables.survey().latestSolutions(count));
  }

  @Override
  public List<Case> novelProblems() {
    return store.read(tables -> problems(tables, tables.decisions().novel(NOVEL).stream()));
  }

  @Override
  public List<Case> openProblems() {
    return store.read(
        tables ->
            problems(
                tables,
                Stream.concat(
                    tables.decisions().novel(NOVEL).stream(),
                    tables.decisions().latest(NOVEL, each -> each).stream()
                        .filter(
                            each ->
                                each.unusual().isEmpty()
                                    && each.supersededBy() == null
                                    && each.outcome().map(Outcome::solution).isEmpty()))));
  }

  private List<Case> problems(Tables tables, Stream<Decision> decisions) {
    LongFunction<UnaryOperator<Values>> translations = tables.batches().translations();
    return decisions
        .map(
            each ->
                new Case(
                    each.id(),
                    translations.apply(each.revision()).apply(each.problem()),
                    Values.NONE))
        .flatMap(each -> vocabulary.fitting(each).stream())
        .toList();
  }

  private List<CaseState> history(String id) {
    return histories.computeIfAbsent(
        id,
        any ->
            store.read(tables -> tables.cases().history(id)).stream()
                .filter(state -> !cancelled.contains(state.revision()))
                .toList());
  }
}
