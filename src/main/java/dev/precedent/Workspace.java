package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Maintainer;
import dev.precedent.cycle.Purpose;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Lazy;
import dev.precedent.model.Origin;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.store.Revision;
import dev.precedent.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the facets of one reasoner share: the knowledge, its compiled forms, the store, the cases.
 */
final class Workspace implements AutoCloseable {
  final Store store;
  final Cycles cycles;

  /** Where the knowledge can be edited; empty if it came from an archive. */
  private final Optional<Path> folder;

  /** The general layer, which the workspaces of all contexts share. */
  private final AtomicReference<Edition> general;

  /** The context of a workspace that is a view of another; null for the one that owns the store. */
  private final @Nullable String context;

  /** One version of the knowledge, with the cases as it sees them. */
  final class Edition {
    final Knowledge knowledge;

    /** The same without its context. */
    final Knowledge general;

    final Domain domain;
    final Inputs inputs;
    private final Snapshots snapshots;
    private final Supplier<Maintainer> maintainer;

    private final Map<String, Edition> contexts = new ConcurrentHashMap<>();

    private Edition(Knowledge knowledge) {
      this(knowledge, knowledge, new Snapshots(store, knowledge.domain()));
    }

    private Edition(Knowledge knowledge, Knowledge general, Snapshots snapshots) {
      this.general = general;
      this.knowledge = knowledge;
      this.snapshots = snapshots;
      domain = knowledge.domain();

      maintainer = new Lazy<>(() -> cycles.maintainer(knowledge));
      inputs = new Inputs(knowledge.authored());
    }

    /** Starts compiling, if that is still to do, so that the caller can load cases meanwhile. */
    Supplier<Cycle> cycle() {
      return cycles.of(knowledge);
    }

    Answer answer(Map<String, ?> given, Purpose purpose) {
      Values problem = problem(given);
      Supplier<Cycle> cycle = cycle();
      CaseBase cases = cases();
      return cycle.get().answer(cases, problem, Filter.NONE, purpose);
    }

    /** Reads a problem, and refuses a value that the context does not allow. */
    Values problem(Map<String, ?> given) {
      Values problem = inputs.problem(given);
      Vocabulary vocabulary = knowledge.authored().vocabulary();
      Optional<String> objection =
          knowledge.context().objection(vocabulary.derive(problem), vocabulary);
      if (objection.isPresent()) {
        throw new InputException(objection.get() + ".");
      }
      return problem;
    }

    Maintainer maintainer() {
      return maintainer.get();
    }

    CaseBase cases() {
      return snapshots.latest();
    }

    /** This edition in a context, by its declared name; an empty one is the general layer. */
    Edition in(String name) {
      return name.isEmpty()
          ? this
          : contexts.computeIfAbsent(
              name, key -> new Edition(knowledge.in(key), general, snapshots));
    }
  }

  Workspace(Knowledge knowledge, Cycles cycles, Store store, Optional<Path> folder) {
    this.cycles = cycles;
    this.store = store;
    this.folder = folder;
    context = null;
    general = new AtomicReference<>(new Edition(knowledge));
  }

  /** A workspace whose store is in memory, and holds just these cases. */
  static Workspace holding(Knowledge knowledge, Cycles cycles, List<Case> cases) {
    Store store = Store.inMemory();
    store.write(
        tables -> {
          try (Revision revision = tables.revise()) {
            cases.forEach(each -> revision.put(each, new Origin("import", "", null)));
          }
          return cases;
        });
    return new Workspace(knowledge, cycles, store, Optional.empty());
  }

  /** The same knowledge and store, compiled anew. It is not to be closed. */
  Workspace compiledBy(Cycles others) {
    return new Workspace(general().knowledge, others, store, folder);
  }

  /** A view of another workspace, in a context. */
  Workspace(Workspace owner, String contextName) {
    cycles = owner.cycles;
    store = owner.store;
    folder = owner.folder;
    general = owner.general;
    context = contextName.isEmpty() ? "" : owner.general().domain.context(contextName).name();
  }

  Edition general() {
    return requireNonNull(general.get());
  }

  Edition edition() {
    return context == null ? general() : general().in(context);
  }

  /** The folder, for a command that writes knowledge. */
  Path folder() {
    return folder.orElseThrow(
        () ->
            new InputException(
                "the knowledge of a domain that was read from resources cannot be changed."));
  }

  /** Writes {@code domain.yaml} and {@code learned/}, and goes on with the folder's knowledge. */
  void rewrite(String yaml, Map<String, String> learned) {
    DomainFiles.write(folder(), yaml.getBytes(UTF_8));
    if (!learned.isEmpty()) {
      DomainFiles.writeLearned(folder(), learned);
    }
    adopt(Knowledge.read(folder()));
  }

  void adopt(Knowledge knowledge) {
    general.set(new Edition(knowledge));
  }

  /** The cases of some revision, as some version of the knowledge sees them. */
  CaseBase casesAt(Knowledge knowledge, long revision) {
    boolean current =
        knowledge.in("").version().equals(general().knowledge.version())
            && store.revision() == revision;
    return Optional.of(general())
        .filter(any -> current)
        .map(Edition::cases)
        .filter(latest -> latest.revision() == revision)
        .orElseGet(() -> new Snapshots(store, knowledge.domain()).at(revision));
  }

  /** The knowledge of any version that a decision used. */
  Knowledge knowledge(String version) {
    Knowledge current = edition().knowledge;
    return current.version().equals(version)
        ? current
        : store.read(tables -> tables.knowledge().get(version));
  }

  @Override
  public void close() {
    if (context == null) {
      store.close();
    }
  }
}
