package dev.precedent.authoring;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.ImpactOptions;
import dev.precedent.cycle.Request;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.maintenance.Archive;
import dev.precedent.maintenance.StoreArchive;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Outcome;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.CaseUsageTable;
import dev.precedent.workspace.IndexedPictures;
import dev.precedent.workspace.StoredCases;
import dev.precedent.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gathers from the store what an impact compares. */
public final class ImpactAnalysis {
  private final Workspace workspace;
  private final Knowledge edited;
  private final List<String> notes = new ArrayList<>();

  public ImpactAnalysis(Workspace workspace) {
    this.workspace = workspace;
    edited = workspace.general().knowledge();
  }

  public Impact impact(ImpactOptions options, Progress progress) {
    Knowledge earlier = earlier(options.against());
    if (earlier.version().equals(edited.version())) {
      var unused = workspace.general().cycle().get();
      Impact.Tally none = new Impact.Tally(0, 0, 0, 0);
      return new Impact(
          earlier.version(),
          List.of(),
          none,
          none,
          null,
          Map.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of());
    }
    IndexedPictures pictures = new IndexedPictures(workspace.general());
    List<Case> cases = new ArrayList<>();
    workspace
        .store()
        .scan(
            tables -> {
              tables
                  .cases()
                  .allAt(tables.cases().revision(), each -> cases.add(pictures.share(each)));
              return cases;
            });
    StoredCases fitting = new StoredCases(edited.authored());
    cases.forEach(fitting::fit);
    fitting.refuseRenames();
    List<VersionComparer.Probe> probes = new ArrayList<>(decisions(options.decisions()));
    probes.addAll(leftOut(cases, options.cases()));
    Set<String> contexts =
        probes.stream().map(VersionComparer.Probe::context).collect(Collectors.toSet());
    Archive archive =
        new StoreArchive(workspace.store(), edited.authored().vocabulary(), CaseUsageTable::all);
    ImpactVersion after = new ImpactVersion(edited, cases, contexts, archive);
    ImpactVersion before;
    try {
      before = new ImpactVersion(earlier, cases, contexts, archive);
    } catch (RuleException e) {
      throw new InputException("the earlier version does not compile.\n" + e.getMessage(), e)
          .advising(Remedy.Action.OTHER_VERSION);
    }
    Agreement agreement =
        new Agreement(edited.domain(), () -> archive.latestSolutions(Agreement.SAMPLE));
    return new VersionComparer(before, after, agreement, progress)
        .compare(earlier.version(), probes, notes);
  }

  private Knowledge earlier(String against) {
    if (!against.isEmpty() && Files.exists(Path.of(against, Domain.FILE))) {
      return Knowledge.read(Path.of(against));
    }
    return workspace
        .store()
        .read(tables -> tables.knowledge().get(tables.knowledge().resolve(against)))
        .in("");
  }

  private List<VersionComparer.Probe> decisions(int limit) {
    return workspace
        .store()
        .read(
            tables -> {
              long count = tables.decisions().count();
              if (count > limit) {
                notes.add(
                    String.format(
                        Locale.ROOT,
                        "Only the latest %,d of %s were answered again.",
                        limit,
                        Spelling.count(count, "decision")));
              }
              LongFunction<UnaryOperator<Values>> translations = tables.batches().translations();
              return tables
                  .decisions()
                  .latest(
                      limit,
                      decision -> {
                        UnaryOperator<Values> today = translations.apply(decision.revision());
                        Values truth =
                            decision.outcome().map(Outcome::solution).orElse(Values.NONE);
                        return new VersionComparer.Probe(
                            "decision",
                            new Case(
                                decision.id(),
                                today.apply(
                                    decision
                                        .restated()
                                        .without(
                                            requireNonNullElse(decision.newValues(), Values.NONE)
                                                .known()
                                                .keySet())),
                                today.apply(truth)),
                            decision.context(),
                            LocalDate.parse(decision.date()));
                      });
            });
  }

  /** A generalized case is no real problem, and is never asked. */
  private List<VersionComparer.Probe> leftOut(List<Case> cases, int limit) {
    List<Case> real =
        new ArrayList<>(cases.stream().filter(each -> each.canAnswer() && each.isPoint()).toList());
    if (real.size() > limit) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Only %,d of %s were left out in turn.",
              limit,
              Spelling.count(real.size(), "case")));
      Collections.shuffle(real, new Random(1));
    }
    return real.stream()
        .limit(limit)
        .map(each -> new VersionComparer.Probe("case", each, "", Request.today()))
        .toList();
  }
}
