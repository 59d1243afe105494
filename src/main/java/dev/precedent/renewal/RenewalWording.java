package dev.precedent.renewal;

import dev.precedent.model.Numbers;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.model.words.WordedTable;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Renewals and their comparisons in words. */
public final class RenewalWording {
  private RenewalWording() {}

  /** Where one stands, in a sentence. */
  public static String standing(Renewal renewal) {
    Renewal.Act last = renewal.history().get(renewal.history().size() - 1);
    return "Renewal "
        + renewal.number()
        + switch (renewal.status()) {
          case WAITING ->
              " waits for "
                  + Spelling.list(renewal.waits().stream().map(Wait::described).toList())
                  + ". Version "
                  + renewal.serving()
                  + " serves until then.";
          case PUBLISHED ->
              " is published: version "
                  + renewal.candidate()
                  + " has taken the place of "
                  + renewal.serving()
                  + ".";
          case REJECTED -> " was rejected, and has changed nothing.";
          case OUTDATED -> " was outdated by a later one, and has changed nothing.";
          case UNDONE -> " was undone: version " + renewal.serving() + " came back.";
          case FAILED -> " failed: " + last.reason();
        };
  }

  /** The figures of both sides, and the answers that differ, if any do. */
  public static List<WordedTable> tables(HeadToHead found) {
    BiFunction<String, Function<HeadToHead.Side, Object>, List<String>> row =
        (title, figure) ->
            List.of(
                title,
                figure.apply(found.serving()).toString(),
                figure.apply(found.candidate()).toString());
    return Stream.of(
            WordedTable.of(
                "Side by side",
                List.of(
                    "On " + Spelling.count(found.problems(), "problem"), "Serving ", "Candidate "),
                Stream.concat(
                        Stream.of(
                            row.apply("Accuracy", side -> Texts.percent(side.accuracy())),
                            row.apply("Would skip review", HeadToHead.Side::unreviewed),
                            row.apply("Of those, wrong", HeadToHead.Side::unreviewedWrong)),
                        found.serving().meanAbsoluteErrors().keySet().stream()
                            .map(
                                name ->
                                    row.apply(
                                        "Mean error of " + name,
                                        side ->
                                            Optional.ofNullable(side.meanAbsoluteErrors().get(name))
                                                .map(Numbers::rounded)
                                                .orElse("-"))))
                    .filter(any -> found.problems() > 0)),
            WordedTable.of(
                "What would change: " + Spelling.count(found.changed(), "answer"),
                List.of("Problem", "Change", "Serving", "Candidate", "What held"),
                found.changes().stream()
                    .map(
                        each ->
                            List.of(
                                each.id(),
                                each.kind(),
                                given(each.serving()),
                                given(each.candidate()),
                                Texts.values(each.truth())))))
        .filter(each -> !each.rows().isEmpty())
        .toList();
  }

  /** Who did what, in some renewals. */
  public static WordedTable history(List<Renewal> renewals) {
    return WordedTable.of(
        "Who approved what",
        List.of("Renewal", "When (UTC)", "What", "Who", "Why"),
        renewals.stream()
            .flatMap(
                renewal ->
                    renewal.history().stream()
                        .map(
                            act ->
                                List.of(
                                    "" + renewal.number(),
                                    Texts.time(act.at()),
                                    act.action(),
                                    act.by().isEmpty() ? "(the process)" : act.by(),
                                    act.reason()))));
  }

  private static String given(HeadToHead.Given answer) {
    return (answer.solution().isEmpty() ? "no answer" : Texts.values(answer.solution()))
        + (answer.unreviewed() ? "" : " (reviewed)");
  }
}
