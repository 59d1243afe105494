package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.model.Decision;
import dev.precedent.model.Page;
import dev.precedent.model.Role;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.store.DecisionRows;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Optional;

/** The stored decisions as one caller may see them. To an asker, those of others do not exist. */
public record VisibleDecisions(Tables tables, Caller caller) {
  /** The decision of an id, however that is typed. */
  public Decision require(String id) {
    return tables.decisions().require(id, this::includes);
  }

  /** Newest first, and without their precedents; the first page is after 0. */
  public Page<Decision> page(DecisionQuery query, DecisionRows.Among among, long after, int limit) {
    return tables.decisions().page(query, among, seesAll() ? "" : caller.name(), after, limit);
  }

  /** The others under a decision's business key that are cases too, while it is one itself. */
  public List<String> doubles(Decision decision) {
    return decision.businessKey().isEmpty() || tables.cases().current(decision.id()).isEmpty()
        ? List.of()
        : tables.decisions().retainedUnder(decision.businessKey()).stream()
            .filter(other -> !other.equals(decision.id()) && includes(other))
            .toList();
  }

  public boolean includes(String id) {
    return seesAll() || tables.decisions().madeBy(id).equals(Optional.of(caller.name()));
  }

  private boolean seesAll() {
    return caller.may(Role.CALLER);
  }
}
