package dev.precedent.cycle;

import dev.precedent.knowledge.Context;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Mistakes;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.model.WaitingInstance;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.rules.Inquest;
import dev.precedent.rules.RuleBase;
import dev.precedent.rules.WrittenRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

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
  private final Spreads.Latest spreads = new Spreads.Latest();

  /**
   * Compiles the rules and the process.
   *
   * @throws RuleException if either has a mistake
   */
  public Cycle(Knowledge knowledge) {
    this(knowledge, Inquest.NONE);
  }

  /** A cycle for one run, which the inquest watches. */
  public Cycle(Knowledge knowledge, Inquest inquest) {
    Assembly assembly = Assembly.of(knowledge, Knowledge.PROCESS, inquest);
    this.knowledge = knowledge;
    rules = assembly.rules();
    engine = assembly.engine();
  }

  /** Finds every mistake in the rules and the processes, and gives the rules of all contexts. */
  public static List<WrittenRule> check(Knowledge knowledge, Mistakes mistakes) {
    Map<List<String>, Knowledge> layers = new LinkedHashMap<>();
    Stream.concat(Stream.of(""), knowledge.authored().contexts().stream().map(Context::name))
        .map(knowledge::in)
        .forEach(layer -> layers.putIfAbsent(layer.allRulePaths(), layer));
    layers.values().forEach(layer -> Assembly.check(layer, mistakes));
    return layers.values().stream()
        .flatMap(layer -> WrittenRule.all(layer).stream())
        .distinct()
        .toList();
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  /**
   * This cycle with other files in {@code learned/}. It compiles again only if they have other
   * rules.
   */
  public Cycle learning(Map<String, String> files) {
    return new Cycle(knowledge.learning(files));
  }

  /** Answers a problem from the cases that pass a filter, and that the context shows. */
  public Answer answer(CaseBase cases, Values problem, Filter filter, Purpose purpose) {
    Answering leg = new Answering(knowledge, rules, cases, query(problem, filter), spreads);
    Run run = new Run(leg, purpose == Purpose.DECISION);
    engine.start(run);
    return leg.answer(newId(), run, purpose);
  }

  /** The ids of the cases that an answer starts from, before any rule drops one. */
  public List<String> retrieve(CaseBase cases, Values problem) {
    return Retrieved.find(knowledge, cases, query(problem, Filter.NONE)).matches().stream()
        .map(match -> match.precedent().id())
        .toList();
  }

  private Query query(Values problem, Filter filter) {
    Domain domain = knowledge.domain();
    return new Query(
        problem,
        domain.k(),
        domain.similarity(),
        knowledge.context().narrow(filter, domain.vocabulary()));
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

  /** A decision after one of its timers, and whether the process escalated its review. */
  public record Timed(Answer answer, boolean escalated) {}

  /** Fires the next timer of a decision that waits. */
  public Timed fire(Decision decision, WaitingInstance waiting) {
    Overdue leg = new Overdue(knowledge.domain(), rules, decision);
    Run run = new Run(leg, true);
    engine.fire(run, waiting);
    return new Timed(leg.answer(run), leg.hasEscalated());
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
