package dev.precedent.store;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Decision;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Secrets;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whose inbox is read.
 *
 * @param name a reviewer's; empty to read every inbox
 * @param groups theirs
 * @param only the one group whose reviews are wanted; empty for any
 */
public record Audience(String name, List<String> groups, String only) {

  private static final String ANYONE = "+any";

  /** The column of a decision, or empty if that is for everyone. */
  static String of(Decision decision) {
    List<Wait> open = Approvals.open(decision);
    if (decision.outcomes().isEmpty()
        && open.stream().allMatch(review -> review.groups().isEmpty())) {
      return "";
    }
    Stream<String> barred =
        open.stream()
            .limit(1)
            .flatMap(first -> Approvals.barred(decision, first).stream())
            .filter(
                person ->
                    open.stream()
                        .allMatch(review -> Approvals.barred(decision, review).contains(person)));
    return Stream.concat(
            open.stream()
                .flatMap(
                    review ->
                        review.groups().isEmpty()
                            ? Stream.of(ANYONE)
                            : review.groups().stream().map(group -> mark('+', group))),
            barred.map(person -> mark('-', person)))
        .collect(joining());
  }

  /** What to add to a query's conditions. It holds nothing but hashes. */
  String condition() {
    return own() + (only.isEmpty() ? "" : " AND audience LIKE '%" + mark('+', only) + "%'");
  }

  private String own() {
    return name.isEmpty()
        ? ""
        : Stream.concat(
                Stream.of(ANYONE),
                Stream.concat(Stream.of(name), groups.stream()).map(each -> mark('+', each)))
            .map(each -> "audience LIKE '%" + each + "%'")
            .collect(
                joining(
                    " OR ",
                    " AND (audience IS NULL OR (audience NOT LIKE '%"
                        + mark('-', name)
                        + "%' AND (",
                    ")))"));
  }

  private static String mark(char sign, String text) {
    return sign + Secrets.hash(Spelling.fold(text)).substring(0, 16);
  }
}
