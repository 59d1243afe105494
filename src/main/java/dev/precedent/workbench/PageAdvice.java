package dev.precedent.workbench;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Remedy;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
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

  /** What messages of the knowledge say to a command line, and what a page says in its place. */
  private static final Map<String, String> ON_PAGES =
      Map.of(
          "Run learn again", "An administrator can learn again under Quality",
          "Run learn", "An administrator can learn under Quality",
          "until you run learn", "until the domain learns again",
          "use \"precedent vocabulary rename-value\"", "first rename the value under Attributes");

  private PageAdvice() {}

  /** A message without the commands that a page has a place for. */
  public static String worded(String message) {
    return ON_PAGES.keySet().stream()
        .sorted(Comparator.comparingInt(said -> -said.length()))
        .reduce(message, (text, said) -> text.replace(said, ON_PAGES.getOrDefault(said, said)));
  }

  /** A cause, and then each remedy on a line of its own. */
  public static String after(String cause, List<Remedy> remedies) {
    return Stream.concat(
            Stream.of(worded(cause)),
            remedies.stream().filter(each -> OFFERED.contains(each.action())).map(Remedy::toString))
        .collect(joining("\n"));
  }
}
