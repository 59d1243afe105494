package dev.precedent;

import dev.precedent.decisions.DecisionMaker;
import dev.precedent.decisions.DecisionReplayer;
import dev.precedent.decisions.EvidenceFinder;
import dev.precedent.decisions.ProcessDriver;
import dev.precedent.decisions.StoredDecisions;
import dev.precedent.decisions.VisibleDecisions;
import dev.precedent.formats.DecisionWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.hosting.SubjectFinder;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Page;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Explanation;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.WrittenRule;
import dev.precedent.store.DecisionRows;
import dev.precedent.workspace.Workspace;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** The decisions that a domain has stored. A caller with the role asker finds only its own. */
public final class Decisions {
  private final Workspace workspace;

  Decisions(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A decision with its precedents as they were then, whatever has changed since. */
  public Decision get(String id) {
    return new StoredDecisions(workspace).get(id);
  }

  /**
   * The other decisions under a decision's business key that are cases too, while it is one itself.
   * Each counts the same matter once more.
   */
  public List<String> doubles(String id) {
    return read(visible -> visible.doubles(visible.require(id)));
  }

  /** Lets a decision take the place of its {@link #doubles}, whose cases are retired. */
  public Decision supersedeDoubles(String id) {
    return new StoredDecisions(workspace).supersedeDoubles(id);
  }

  /**
   * Answers a decision's questions. That makes a new decision, on the same problem with these
   * values added, in the same context and under the same business key. It supersedes the old one,
   * and any review of that is withdrawn. It is refused while someone else has claimed that review.
   */
  public Decision answer(String id, Map<String, ?> values) {
    return new DecisionMaker(workspace).answer(id, values);
  }

  /** Some values of a decision under today's names, through every renaming since it was made. */
  public Values renamed(Decision decision, Values values) {
    return workspace
        .store()
        .read(tables -> tables.batches().translationFrom(decision.revision()))
        .apply(values);
  }

  /**
   * Gives a decision the message that its process waits for, such as a laboratory's result. The
   * findings join its problem, and it goes on to its next wait or its end.
   */
  public Decision send(String id, String message, Map<String, ?> findings) {
    return new ProcessDriver(workspace).send(id, message, findings);
  }

  /**
   * Fires a decision's timers that are due, and makes the calls that it waits for now: one that has
   * failed, or one that was cut short. A server does so by itself, in time.
   */
  public Decision resume(String id) {
    return new ProcessDriver(workspace).resume(id);
  }

  /** The latest decisions, newest first. */
  public List<DecisionSummary> latest(int limit) {
    return latest(DecisionQuery.ALL, limit);
  }

  /** The same among those of a query. */
  public List<DecisionSummary> latest(DecisionQuery query, int limit) {
    if (limit < 0) {
      throw new InputException("a limit cannot be negative.");
    }
    return limit == 0
        ? List.of()
        : read(visible -> page(visible, query, 0, limit)).map(DecisionSummary::of).items();
  }

  /** A page of decisions, newest first; the first is after 0. An empty key is any. */
  public Page<DecisionSummary> find(
      String businessKey, Optional<Status> status, long after, int limit) {
    return find(
        new DecisionQuery(null, null, status.orElse(null), "", "", businessKey, "", ""),
        after,
        limit);
  }

  /** The same by date, status, rule and reviewer. */
  public Page<DecisionSummary> find(DecisionQuery query, long after, int limit) {
    Page.check(after, limit);
    return read(visible -> page(visible, query, after, limit)).map(DecisionSummary::of);
  }

  /**
   * Writes the decisions of a query, newest first, one on each line with its answer, its outcome
   * and who gave that. It gives their ids.
   *
   * @param most with more than so many, it refuses before it has written them all
   */
  public List<String> export(DecisionQuery query, Writer out, ExportFormat format, int most) {
    DecisionWriter writer =
        new DecisionWriter(workspace.general().knowledge().authored().vocabulary(), out, format);
    List<String> ids = new ArrayList<>();
    for (Page<Decision> page = new Page<>(List.of(), 0, true); page.more(); ) {
      long after = page.next();
      page =
          read(
              visible -> {
                Page<Decision> found = page(visible, query, after, Page.MOST);
                LongFunction<UnaryOperator<Values>> today =
                    visible.tables().batches().translations();
                found.items().forEach(each -> writer.write(each, today.apply(each.revision())));
                return found;
              });
      page.items().forEach(each -> ids.add(each.id()));
      if (ids.size() > most) {
        throw new InputException(
            "that is more than "
                + Spelling.count(most, "decision")
                + ". Take fewer days, or export them on the command line.");
      }
    }
    return ids;
  }

  /**
   * A decision, with the values that several rules wrote, and why rules did not fire. For that the
   * decision is made again as it was then, and nothing is stored.
   *
   * @param rules the rules to ask about; with none, the first 20 of the authors' that answer
   *     problems
   */
  public Explanation explain(String id, List<String> rules) {
    return new DecisionReplayer(workspace, get(id)).explain(rules);
  }

  /** Makes a decision again from its own knowledge and revision, and stores nothing. */
  public Replay replay(String id) {
    return new DecisionReplayer(workspace, get(id)).compare();
  }

  /** The cases behind a decision, which may be a dry run. */
  public Evidence evidence(Decision decision) {
    return EvidenceFinder.of(workspace, decision);
  }

  /** A rule that no decision names, and that the knowledge lacks, is misspelt. */
  private Page<Decision> page(
      VisibleDecisions visible, DecisionQuery query, long after, int limit) {
    Page<Decision> page =
        visible.page(
            query,
            query.subject().isEmpty()
                ? DecisionRows.Among.ALL
                : SubjectFinder.decisions(
                    visible.tables(),
                    workspace.general().knowledge().authored().vocabulary(),
                    workspace.subjects(),
                    query.subject()),
            after,
            limit);
    if (page.items().isEmpty()
        && after == 0
        && !query.rule().isEmpty()
        && workspace.caller().reviews()) {
      List<String> names =
          WrittenRule.all(workspace.general().knowledge()).stream().map(WrittenRule::name).toList();
      if (!Spelling.isAmong(query.rule(), names)) {
        throw new InputException(
            "no rule "
                + Spelling.quote(query.rule())
                + " is in the knowledge, or in those decisions."
                + Spelling.suggest(query.rule(), names));
      }
    }
    return page;
  }

  private <T> T read(Function<VisibleDecisions, T> work) {
    return workspace
        .store()
        .read(tables -> work.apply(new VisibleDecisions(tables, workspace.caller())));
  }
}
