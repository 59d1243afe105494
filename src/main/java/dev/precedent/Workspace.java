package dev.precedent;

import dev.precedent.cycle.Cycle;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Background;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.Store;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the facets of one reasoner share: the knowledge, its compiled forms, the store, the cases.
 */
final class Workspace implements AutoCloseable {
  private static final int COMPILED_VERSIONS = 8;

  final Store store;

  /** Where the knowledge can be edited; empty if it came from an archive. */
  final Optional<Path> folder;

  private final Map<String, Background<Cycle>> cycles =
      new LinkedHashMap<>(COMPILED_VERSIONS, 1, true);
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
      return cycleOf(knowledge);
    }

    CaseBase cases() {
      return snapshots.latest();
    }
  }

  Workspace(Knowledge knowledge, Store store, Optional<Path> folder) {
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

  synchronized Supplier<Cycle> cycleOf(Knowledge knowledge) {
    Supplier<Cycle> cycle =
        cycles.computeIfAbsent(
            knowledge.version(), version -> Background.start(() -> new Cycle(knowledge)));
    if (cycles.size() > COMPILED_VERSIONS) {
      cycles.remove(cycles.keySet().iterator().next());
    }
    return cycle;
  }

  @Override
  public void close() {
    store.close();
  }
}
