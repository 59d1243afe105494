package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.history.Origin;
import java.util.Optional;

/** Where an import puts the cases of one revision. */
public interface CaseChanges {
  /** For a preview. */
  CaseChanges DISCARDED =
      new CaseChanges() {
        @Override
        public void add(Case value, Origin origin) {}

        @Override
        public void put(Case value, Origin origin) {}

        @Override
        public void noteRow(String id, Optional<Case> row) {}
      };

  /** Adds a case whose id was never used. */
  void add(Case value, Origin origin);

  /** Adds a case, or the next state of one, which keeps its place in the order. */
  void put(Case value, Origin origin);

  /**
   * Keeps the row that a file gave for a case. With an empty one, the case's last imported state
   * stands for it again.
   */
  void noteRow(String id, Optional<Case> row);
}
