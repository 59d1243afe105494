package example;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Status;
import java.util.Map;

/** Uses a domain from its own resources, with no file on disk. */
public final class KettleDesk {
  private KettleDesk() {}

  /** Answers one problem twice, with a reviewer's correction in between. */
  static String adviceBeforeAndAfterACorrection() {
    try (Reasoner reasoner = Reasoner.openResources("kettles")) {
      Map<String, Object> problem = Map.of("lampOn", true, "minutes", 14, "years", 11);
      Decision first = reasoner.solve(problem);
      if (first.status() == Status.NEEDS_REVIEW) {
        reasoner
            .reviews()
            .correct(
                first.id(),
                Map.of("advice", "replace the kettle"),
                new Note("help desk", "The element is worn"));
      }
      return first.solution() + ", then " + reasoner.solve(problem).solution();
    }
  }

  public static void main(String[] args) {
    System.out.println(adviceBeforeAndAfterACorrection());
  }
}
