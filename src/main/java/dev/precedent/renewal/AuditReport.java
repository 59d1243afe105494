package dev.precedent.renewal;

import dev.precedent.model.history.Event;
import dev.precedent.model.vocabulary.DomainDescription;
import dev.precedent.monitoring.LiveFigures;
import dev.precedent.monitoring.MonitorReport;
import java.util.List;
import java.util.Map;

/**
 * What an auditor wants to know of one version of a domain, and of its decisions on some days.
 *
 * @param version the knowledge that it describes
 * @param allVersions whether the live figures are of the decisions of every version, and not of
 *     this one alone
 * @param made when, in ISO 8601
 * @param purpose as {@code domain.yaml} gives it; empty if it does not
 * @param data the cases as they are now
 * @param method how an answer comes about
 * @param rules those of the version
 * @param live the figures of the decisions, with those that the version had on held-out cases
 * @param subgroups the same by the attribute that was asked for, or else by each of the first
 *     categories that have few values
 * @param limits the author's, and those that the figures show
 * @param renewals those of the days, or about this version, with who approved each
 * @param events who published and learned what on those days, and the alarms
 * @param verdicts by person, how many verdicts of each kind they gave on those days
 */
public record AuditReport(
    DomainDescription domain,
    String version,
    boolean allVersions,
    String made,
    String purpose,
    Data data,
    List<String> method,
    List<RuleLine> rules,
    MonitorReport live,
    Map<String, List<LiveFigures>> subgroups,
    List<String> limits,
    List<Renewal> renewals,
    List<Event> events,
    Map<String, Map<String, Long>> verdicts) {
  /**
   * The cases.
   *
   * @param learnedFrom how many the version was calibrated on; 0 if it never was
   * @param sources how many came in each way, such as {@code import}
   * @param classes how many each class has, with the outcomes that were not retained
   */
  public record Data(
      long cases, int learnedFrom, Map<String, Long> sources, Map<String, Long> classes) {}

  /**
   * One rule.
   *
   * @param origin {@code author}, {@code learned} or {@code built in}
   */
  public record RuleLine(String name, String file, String group, String origin, boolean off) {}
}
