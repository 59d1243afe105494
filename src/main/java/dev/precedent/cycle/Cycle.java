package dev.precedent.cycle;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Background;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.model.WaitingInstance;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.RuleBase;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One version of a domain's knowledge, compiled. It stores nothing, and many threads may share it.
 */
public final class Cycle {
  private static final String ID_LETTERS = "abcdefghjkmnpqrstvwxyz";
  private static final String ID_SYMBOLS = ID_LETTERS + "0123456789";
  private static final int ID_LENGTH = 12;

  private final Knowledge knowledge;
  private final RuleBase rules;
  private final Engine engine;

  /**
   * Compiles the rules and the process.
   *
   * @throws RuleException if either has a mistake
   */
  public Cycle(Knowledge knowledge) {
    this.knowledge = knowledge;
    Background<ProcessFile> process =
        Background.start(
            () -> new ProcessFile(Knowledge.PROCESS, knowledge.text(Knowledge.PROCESS)));
    rules = new RuleBase(knowledge, knowledge.rulePaths());
    engine = new Engine(process.get(), rules, Variables.types(rules));
    Set<String> groups =
        new LinkedHashSet<>(List.of("adapt", "transform", "revise", "retain", "maintain"));
    groups.addAll(process.get().groups());
    rules.requireGroupsAmong(groups);
  }

  private Cycle(Knowledge knowledge, RuleBase rules, Engine engine) {
    this.knowledge = knowledge;
    this.rules = rules;
    this.engine = engine;
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  /**
   * This cycle with other files in {@code learned/}. It compiles again only if they have other
   * rules.
   */
  public Cycle learning(Map<String, String> files) {
    Knowledge other = knowledge.learning(files);
    return other.rulePaths().equals(knowledge.rulePaths())
        ? new Cycle(other, rules, engine)
        : new Cycle(other);
  }

  /** Answers a problem from the cases that pass a filter, and that the context shows. */
  public Answer answer(CaseBase cases, Values problem, Filter filter, Purpose purpose) {
    Domain domain = knowledge.domain();
    Query query =
        new Query(
            problem,
            domain.k(),
            domain.similarity(),
            knowledge.context().narrow(filter, domain.vocabulary()));
    Answering leg = new Answering(knowledge, rules, cases, query);
    Run run = new Run(leg, purpose == Purpose.DECISION);
    engine.start(run);
    return leg.answer(newId(), run, purpose);
  }

  /**
   * A decision with its new outcome, and whether a rule asks for maintenance once that is stored.
   */
  public record Settled(Answer answer, boolean wantsMaintenance) {}

  /** Takes a person's report on a decision: at the waiting human task, or else as a new start. */
  public Settled settle(Decision decision, Optional<WaitingInstance> waiting, Report report) {
    Settling leg = new Settling(knowledge.domain(), rules, decision, report);
    Run run = new Run(leg, true);
    if (waiting.isPresent()) {
      engine.resume(run, waiting.get());
    } else if (report.confirmed() != null) {
      engine.startConfirmed(run);
    }
    return new Settled(leg.answer(run), leg.wantsMaintenance());
  }

  /** Short enough to type, and never a number to a spreadsheet, since a letter leads. */
  private static String newId() {
    Random random = ThreadLocalRandom.current();
    StringBuilder id = new StringBuilder();
    while (id.length() < ID_LENGTH) {
      String symbols = id.isEmpty() ? ID_LETTERS : ID_SYMBOLS;
      id.append(symbols.charAt(random.nextInt(symbols.length())));
    }
    return id.toString();
  }
}
