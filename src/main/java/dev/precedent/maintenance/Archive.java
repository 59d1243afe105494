package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.store.CaseRecord;
import java.util.List;
import java.util.Map;

/** What the store knows of cases, beside their current values. */
public interface Archive {
  /** That of a case which it does not have is {@link CaseRecord#NEW}. */
  CaseRecord life(String id);

  boolean isProtected(String id);

  /** Whether any case, retired or not, has an id. */
  boolean has(String id);

  /**
   * The states that a case had since a person last wrote it, oldest first and without what was
   * undone.
   */
  List<Case> pastStates(String id);

  /**
   * The problems of the cases that a case was first made from; its own, if maintenance never
   * changed it.
   */
  List<Values> roots(String id);

  /**
   * How many cases the current ones stand for, and how many outcomes were discarded, by their
   * solution.
   */
  Map<Values, Long> solutions();

  /**
   * The latest problems that were novel and have no confirmed outcome, each under its decision's
   * id.
   */
  List<Case> novelProblems();

  /** Those, and the other latest problems that have no confirmed outcome. */
  List<Case> openProblems();

  /** The solutions of so many of the latest current cases. */
  List<Values> latestSolutions(int count);
}
