package dev.precedent.renewal;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Context;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Oversight;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.DomainDescription;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.monitoring.LiveFigures;
import dev.precedent.monitoring.Monitor;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.monitoring.MonitorWording;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.rules.WrittenRule;
import dev.precedent.store.Tables;
import dev.precedent.support.Timestamps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers an auditor's report from one state of the store. */
public final class AuditReporter {
  private static final int SUBGROUPS = 3;
  private static final int FEW_VALUES = 6;
  private static final int FEW_OUTCOMES = 100;
  private static final int ROWS = 1_000;

  private final Tables tables;
  private final Knowledge knowledge;
  private final boolean allVersions;

  /**
   * For a version by its number or its hash; for an empty one, the knowledge in use and all
   * decisions.
   */
  public AuditReporter(Tables tables, Knowledge current, String version) {
    this.tables = tables;
    allVersions = version.isBlank();
    knowledge =
        allVersions ? current : tables.knowledge().get(tables.knowledge().resolve(version)).in("");
  }

  public AuditReport report(MonitorOptions options) {
    Domain domain = knowledge.authored();
    Monitor monitor =
        new Monitor(
            tables,
            knowledge,
            allVersions
                ? List.of()
                : Stream.concat(Stream.of(""), domain.contexts().stream().map(Context::name))
                    .map(name -> knowledge.in(name).version())
                    .toList());
    MonitorReport live = monitor.report(options);
    Map<String, List<LiveFigures>> subgroups = new LinkedHashMap<>();
    if (live.by().isEmpty()) {
      domain.vocabulary().given().stream()
          .filter(
              each ->
                  each.type() instanceof Type.Category category
                      && !category.open()
                      && category.symbols().names().size() <= FEW_VALUES)
          .limit(SUBGROUPS)
          .forEach(
              each ->
                  subgroups.put(
                      each.name(),
                      monitor
                          .report(
                              new MonitorOptions(
                                  options.from(), options.to(), options.period(), each.name()))
                          .groups()));
    } else {
      subgroups.put(live.by(), live.groups());
    }
    String from = Objects.toString(options.from(), "");
    String until = Objects.toString(options.to(), "9999-12-31");
    Predicate<String> within =
        time ->
            time.compareTo(from) >= 0 && time.substring(0, until.length()).compareTo(until) <= 0;
    return new AuditReport(
        new DomainDescription(domain.name(), domain.vocabulary()),
        knowledge.version(),
        allVersions,
        Timestamps.now(),
        domain.oversight().purpose(),
        data(),
        method(),
        rules(),
        live,
        subgroups,
        limits(live),
        Renewer.latest(tables, ROWS).stream()
            .filter(
                each ->
                    each.candidate().equals(knowledge.version())
                        || each.history().stream().map(Renewal.Act::at).anyMatch(within))
            .toList(),
        tables.events().ofKnowledge().stream()
            .filter(each -> within.test(each.at()) || each.subject().equals(knowledge.version()))
            .toList(),
        tables.events().verdicts(from, until));
  }

  private AuditReport.Data data() {
    Map<String, Long> classes = new TreeMap<>();
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    List<Attribute> listed =
        vocabulary.categories().stream()
            .filter(each -> !each.type().takesAnyText() && each.type().isPlain())
            .toList();
    if (!listed.isEmpty()) {
      tables
          .cases()
          .solutions()
          .forEach(
              (solution, count) ->
                  classes.merge(
                      solution.only(listed).known().values().stream()
                          .map(Texts::value)
                          .collect(joining(" / ")),
                      count,
                      Long::sum));
    }
    classes.remove("");
    return new AuditReport.Data(
        tables.cases().count(),
        knowledge.policy().calibration().map(Calibration::cases).orElse(0),
        tables.survey().sources(),
        classes);
  }

  private List<String> method() {
    Policy policy = knowledge.policy();
    Oversight oversight = knowledge.authored().oversight();
    return Stream.of(
            "An answer is the vote of up to "
                + Spelling.count(policy.domain().k(), "cited case")
                + ", with the listed rules' changes.",
            knowledge.learned().filter(Learned::changesAnswers).isPresent()
                ? "Which cases are cited, and with what shares, was learned from the cases."
                : "The cases are compared as the author has defined it.",
            policy
                .picking()
                .map(PrecedentSelection::recent)
                .map(recent -> "Recent cases count " + Numbers.exact(recent.times()) + " times.")
                .orElse(""),
            policy.calibration().isEmpty()
                ? ""
                : policy.thresholds().minConfidence() >= 1
                    ? "Every answer goes to review."
                    : "An answer goes to review below a confidence of "
                        + Numbers.percent(policy.thresholds().minConfidence())
                        + ", or a higher one when findings are missing.",
            oversight.spotCheck() > 0
                ? Numbers.percent(oversight.spotCheck())
                    + " of the other answers are reviewed at random."
                : "",
            oversight.renew().equals("publish")
                ? "A renewal that a rule begins is published with nobody's approval, if its"
                    + " comparison is sound."
                : "")
        .filter(each -> !each.isEmpty())
        .toList();
  }

  private List<AuditReport.RuleLine> rules() {
    return WrittenRule.all(knowledge).stream()
        .map(
            rule ->
                new AuditReport.RuleLine(
                    rule.name(),
                    rule.file(),
                    rule.group(),
                    !rule.ours()
                        ? "author"
                        : rule.file().startsWith(Learned.FOLDER) ? "learned" : "built in",
                    knowledge.authored().rules().off().containsKey(rule.name())))
        .toList();
  }

  private List<String> limits(MonitorReport live) {
    long outcomes = live.figures().outcomes();
    return Stream.of(
            knowledge.authored().oversight().limits(),
            knowledge.policy().warnings(),
            new MonitorWording(live).alarms(),
            live.shifts().stream().map(each -> each.message() + ".").toList(),
            live.notes(),
            List.of(
                knowledge.policy().calibration().isEmpty()
                    ? "The confidence is not calibrated, so no error limit is promised."
                    : "",
                outcomes < FEW_OUTCOMES
                    ? "With "
                        + Spelling.count(outcomes, "outcome")
                        + ", the live figures say little."
                    : "",
                "An accepted review counts as a right answer, so the live figures are only as good"
                    + " as the reviews and the reported outcomes.",
                "It supports a professional's decision, and has no certification, such as that of a"
                    + " medical device."))
        .flatMap(List::stream)
        .filter(each -> !each.isEmpty())
        .toList();
  }
}
