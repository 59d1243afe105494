package dev.precedent.store;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.history.CaseState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Follows some cases through merges and undoing, to every state that holds something of theirs. */
final class Lineage {
  /** Each such state, by its id and the revision that wrote it. */
  final List<CaseState> tainted = new ArrayList<>();

  /** The last state of each other case that lives on only in those. */
  final Map<String, CaseState> absorbed = new LinkedHashMap<>();

  private final Set<String> erased;

  /** By id, the latest state so far, and whether it is tainted. */
  private final Map<String, CaseState> latest = new HashMap<>();

  private final Set<String> holding = new HashSet<>();
  private final Map<List<Object>, Boolean> contents = new HashMap<>();
  private final Map<String, CaseState> lastClean = new HashMap<>();

  /** The states are all those of the erased cases, of merged ones and of their parents. */
  Lineage(Set<String> erased, List<CaseState> states) {
    this.erased = erased;
    Set<String> lost = new LinkedHashSet<>();
    Map<Long, List<CaseState>> byRevision =
        states.stream()
            .collect(Collectors.groupingBy(CaseState::revision, TreeMap::new, Collectors.toList()));
    for (List<CaseState> together : byRevision.values()) {
      // A state is made from its parents as they were before its revision.
      List<CaseState> found = together.stream().filter(this::isTainted).toList();
      for (CaseState state : found) {
        lost.add(state.value().id());
        state.origin().parents().stream()
            .filter(
                parent ->
                    Objects.equals(requireNonNull(latest.get(parent)).closed(), state.revision()))
            .forEach(lost::add);
      }
      tainted.addAll(found);
      together.forEach(state -> note(state, found.contains(state)));
    }
    Set<Long> merges = tainted.stream().map(CaseState::revision).collect(Collectors.toSet());
    if (tainted.stream().anyMatch(state -> state.closed() == null)) {
      for (String id : lost) {
        CaseState clean = lastClean.get(id);
        if (clean != null && merges.contains(clean.closed())) {
          absorbed.put(id, clean);
        }
      }
    }
  }

  private boolean isTainted(CaseState state) {
    String id = state.value().id();
    Boolean before = contents.get(content(state));
    // Undoing writes an earlier state again, which is as it was then.
    if (before != null && state.origin().action().equals("undo")) {
      return before || erased.contains(id);
    }
    return erased.contains(id)
        || holding.contains(id)
        || state.origin().parents().stream().anyMatch(holding::contains);
  }

  private void note(CaseState state, boolean isTainted) {
    String id = state.value().id();
    latest.put(id, state);
    contents.put(content(state), isTainted);
    if (isTainted) {
      holding.add(id);
    } else {
      holding.remove(id);
      lastClean.put(id, state);
    }
  }

  private static List<Object> content(CaseState state) {
    return List.of(state.value().id(), Fingerprints.of(state.value()));
  }
}
