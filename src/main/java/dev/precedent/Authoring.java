package dev.precedent;

import dev.precedent.authoring.CheckReport;
import dev.precedent.authoring.CheckedKnowledge;
import dev.precedent.authoring.Impact;
import dev.precedent.authoring.ImpactAnalysis;
import dev.precedent.authoring.ScenarioRecorder;
import dev.precedent.authoring.TestReport;
import dev.precedent.importing.Seeding;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.explanation.FactType;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.reference.ReferenceTable;
import dev.precedent.store.Store;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Journal;
import dev.precedent.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A rule author's tools for the domain in one folder. Each call reads the files as they then are,
 * and works even if they have mistakes. None but {@link #history} writes to the store, or makes
 * one.
 */
public final class Authoring {
  private final Path folder;
  private final Optional<String> url;

  private Authoring(Path folder, Optional<String> url) {
    Knowledge.requireDomain(folder);
    this.folder = folder;
    this.url = url;
    Journal.recover(folder, url);
  }

  /** With the store in the folder, or at the JDBC URL in {@code PRECEDENT_DB}. */
  public static Authoring in(Path folder) {
    return new Authoring(folder, DomainFiles.configuredUrl());
  }

  /** With the store at a JDBC URL. */
  public static Authoring in(Path folder, String jdbcUrl) {
    return new Authoring(folder, Optional.of(jdbcUrl));
  }

  /** Finds every mistake in {@code domain.yaml}, the rules, the processes and the scenarios. */
  public CheckReport check() {
    return CheckedKnowledge.read(folder).report();
  }

  /** The facts that this domain's rules can match and insert. */
  public List<FactType> facts() {
    FaultCollector mistakes = new FaultCollector();
    Optional<Knowledge> knowledge = Knowledge.salvage(folder, mistakes);
    if (knowledge.isEmpty()) {
      mistakes.refuse(InputException::new);
    }
    return new FactCatalog(
            knowledge.orElseThrow().authored().vocabulary(),
            ReferenceTable.read(knowledge.orElseThrow(), any -> true, mistakes))
        .all();
  }

  /** Checks the domain, and runs the scenarios in its {@code tests/}. */
  public TestReport test() {
    return CheckedKnowledge.read(folder).test(this::borrow);
  }

  /**
   * Writes a stored decision to {@code tests/} as a scenario, and runs that.
   *
   * @param name the scenario's name, from which its file's is made; empty for one from the id
   * @param ownCases whether it holds the decision's precedents, and so outlasts changes of the
   *     cases
   */
  public Recorded record(String decision, String name, boolean ownCases) {
    try (Workspace workspace = borrow(Knowledge.read(folder))) {
      return new ScenarioRecorder(workspace, folder).record(decision, name, ownCases);
    }
  }

  /**
   * Answers past decisions, and each case from the others, under earlier knowledge and the
   * folder's.
   */
  public Impact impact(ImpactOptions options, Progress progress) {
    try (Workspace workspace = borrow(Knowledge.read(folder))) {
      return new ImpactAnalysis(workspace).impact(options, progress);
    }
  }

  /** The versions that the store has kept. */
  public KnowledgeHistory history() {
    return new KnowledgeHistory(folder, url);
  }

  /** A text that changes whenever a file does that {@link #check} or {@link #test} reads. */
  public String stamp() {
    return DomainFiles.stamp(folder);
  }

  /** A folder that has no store yet is not given one: its cases are read into memory. */
  private Workspace borrow(Knowledge knowledge) {
    Store store = DomainFiles.existing(folder, knowledge.domain().name(), url);
    return new Workspace(
        knowledge,
        new CycleCache(),
        Seeding.seeded(store, folder, knowledge, false),
        Optional.empty());
  }
}
