package dev.precedent;

import dev.precedent.model.Concept;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.concepts.Branch;
import dev.precedent.workspace.Workspace;
import java.util.List;

/**
 * The hierarchy of concepts that the cases' problems form. It is built when first asked, and is not
 * stored.
 */
public final class Concepts {
  private static final int MOST_LEVELS = 6;
  private static final int MOST_PARTS = 1_000;

  private final Workspace.Edition edition;

  Concepts(Workspace workspace) {
    edition = workspace.general();
  }

  /** The concept at a path, or with an empty one the top, and so many levels below it. */
  public Branch at(String path, int depth) {
    if (depth < 0 || depth > MOST_LEVELS) {
      throw new InputException(
          "the depth must be from 0 to " + MOST_LEVELS + ". Give a concept's path to go deeper.");
    }
    return edition.knowledge().policy().concepts().branch(edition.cases(), path, depth);
  }

  /** No more than so many concepts that hold every case once, the largest first. */
  public List<Concept> cut(int most) {
    if (most < 1 || most > MOST_PARTS) {
      throw new InputException(
          "a cut has from 1 to " + Spelling.count(MOST_PARTS, "concept") + ".");
    }
    return edition.knowledge().policy().concepts().cut(edition.cases(), most);
  }
}
