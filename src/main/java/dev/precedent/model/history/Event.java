package dev.precedent.model.history;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One thing that was done. It holds no value of a case or a problem.
 *
 * @param id its number; they rise in the order of the commits
 * @param at when, in ISO 8601
 * @param type such as {@code review.corrected}
 * @param by the token's or the person's name, or empty
 * @param decision the decision that it is about, or empty
 * @param businessKey that decision's business key, or empty
 * @param subject the case, version, token, webhook, call or message that it is about, or empty
 * @param detail a decision's status after it, or a count; or empty
 */
public record Event(
    long id,
    String at,
    String type,
    String by,
    String decision,
    String businessKey,
    String subject,
    String detail) {
  /** The starts of the types that a business process waits for. */
  public static final List<String> BUSINESS = List.of("decision.", "review.", "alarm.");

  /** Every type. */
  public static final List<String> TYPES =
      Pattern.compile("\\s+")
          .splitAsStream(
              """
              decision.made decision.finished decision.confirmed decision.superseded decision.message-sent decision.resumed decision.call-failed
              review.signed review.requested review.claimed review.released review.escalated
              review.expired review.withdrawn review.timer-failed review.accepted review.corrected review.rejected review.reordered
              case.added case.edited case.restored case.retired case.protected case.unprotected case.imported case.erased
              maintenance.applied maintenance.undone knowledge.edited knowledge.published knowledge.learned knowledge.restored
              domain.begun domain.unlisted
              knowledge.vocabulary token.created token.signed-in token.regrouped token.revoked webhook.added webhook.removed store.copied store.retention-set
              address.set address.removed alarm.raised alarm.ended
              renewal.proposed renewal.approved renewal.rejected renewal.published renewal.undone
              renewal.failed comparison.started comparison.closed runs.imported job.cancelled token.expired case.read read.decision
              """)
          .toList();

  /** The types that begin with any of some texts; one that begins none is refused. */
  public static List<String> typesFrom(List<String> starts) {
    for (String start : starts) {
      if (TYPES.stream().noneMatch(type -> type.startsWith(start))) {
        throw new InputException(
            "no type of event begins with "
                + Spelling.quote(start)
                + "."
                + Spelling.suggest(start, TYPES));
      }
    }
    return TYPES.stream().filter(type -> starts.stream().anyMatch(type::startsWith)).toList();
  }
}
