package dev.precedent;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Query;
import dev.precedent.store.Store;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the facets of one reasoner share: the knowledge, its compiled forms, the store, the cases.
 */
final class Workspace implements AutoCloseable {
  final Store store;
  final Cycles cycles;

  /** Where the knowledge can be edited; empty if it came from an archive. */
  final Optional<Path> folder;

  private volatile Edition edition;

  /** One version of the knowledge, with the cases as it sees them. */
  final class Edition {
    final Knowledge knowledge;
    final Domain domain;
    final Inputs inputs;
    private final Snapshots snapshots;

    private Edition(Knowledge knowledge) {
      this.knowledge = knowledge;
      domain = knowledge.domain();
      inputs = new Inputs(domain);
      snapshots = new Snapshots(store, domain);
    }

    /** Starts compiling, if that is still to do, so that the caller can load cases meanwhile. */
    Supplier<Cycle> cycle() {
      return cycles.of(knowledge);
    }

    /** Runs the cycle; only a durable answer can wait for a review. */
    Answer answer(Map<String, ?> problem, boolean durable) {
      Query query = new Query(inputs.problem(problem), domain.k(), domain.similarity());
      Supplier<Cycle> cycle = cycle();
      CaseBase cases = cases();
      return durable ? cycle.get().solve(cases, query) : cycle.get().rehearse(cases, query);
    }

    CaseBase cases() {
      return snapshots.latest();
    }
  }

  Workspace(Knowledge knowledge, Cycles cycles, Store store, Optional<Path> folder) {
    this.cycles = cycles;
    this.store = store;
    this.folder = folder;
    edition = new Edition(knowledge);
  }

  Edition edition() {
    return edition;
  }

  void adopt(Knowledge knowledge) {
    edition = new Edition(knowledge);
  }

  /** The knowledge of any version that a decision used. */
  Knowledge knowledge(String version) {
    Knowledge current = edition.knowledge;
    return current.version().equals(version)
        ? current
        : store.read(tables -> tables.knowledge().get(version));
  }

  @Override
  public void close() {
    store.close();
  }
}
