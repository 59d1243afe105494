package dev.precedent.formats;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Provenance;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;

/**
 * A case's provenance as a file holds it. Where it has a basis, it also names the solution that the
 * basis belongs to, so that an edit of the file is noticed.
 *
 * @param solution empty where there is no basis
 */
record ExportedProvenance(Provenance provenance, Values solution) {
  private static final String SOLUTION = "solution";

  static ObjectNode write(Case value) {
    ObjectNode json = Json.convert(value.provenance(), ObjectNode.class);
    return value.provenance().basis().isEmpty() ? json : json.putPOJO(SOLUTION, value.solution());
  }

  static ExportedProvenance read(String text, Vocabulary vocabulary) {
    if (text.isEmpty()) {
      return new ExportedProvenance(Provenance.NONE, Values.NONE);
    }
    ObjectNode json = Json.read(text, ObjectNode.class);
    Values solution =
        json.has(SOLUTION) ? Json.convert(json.remove(SOLUTION), Values.class) : Values.NONE;
    Case fitted =
        vocabulary.fit(
            new Case("", Values.NONE, solution).from(Json.convert(json, Provenance.class)));
    return new ExportedProvenance(fitted.provenance(), fitted.solution());
  }

  /** Whether its basis belongs to another solution than this. */
  boolean isOutdatedBy(Values current) {
    return !solution.isEmpty() && !solution.equals(current);
  }
}
