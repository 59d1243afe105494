package dev.precedent.workbench;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Remedy;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Words remedies for the workbench, and leaves out those that no page can carry out. */
public final class PageAdvice {
  private static final Set<Remedy.Action> OFFERED =
      EnumSet.of(
          Remedy.Action.SKIP_COLUMN,
          Remedy.Action.SKIP_BAD_ROWS,
          Remedy.Action.UPDATE,
          Remedy.Action.LOOKALIKES,
          Remedy.Action.SEPARATOR,
          Remedy.Action.DECIMAL_MARK,
          Remedy.Action.DATE_ORDER,
          Remedy.Action.SHEET,
          Remedy.Action.UNIT,
          Remedy.Action.NEW_CLASS);

  private PageAdvice() {}

  /** A cause, and then each remedy on a line of its own. */
  public static String after(String cause, List<Remedy> remedies) {
    return Stream.concat(
            Stream.of(cause),
            remedies.stream().filter(each -> OFFERED.contains(each.action())).map(Remedy::toString))
        .collect(joining("\n"));
  }
}
