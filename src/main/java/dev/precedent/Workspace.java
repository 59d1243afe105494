package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.authoring.Changes;
import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Maintainer;
import dev.precedent.cycle.Purpose;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Lazy;
import dev.precedent.model.Origin;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.store.Revision;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

  /** Empty for the general layer. */
  private final String context;

  final Caller caller;

  /** Whether the store is its to close, and it is not a view of another. */
  private final boolean owner;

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
      Values problem = allowed(inputs.lenientProblem(given));
      Supplier<Cycle> cycle = cycle();
      CaseBase cases = cases();
      return cycle.get().answer(cases, problem, Filter.NONE, purpose);
    }

    /** Reads a problem, and refuses a value that the context does not allow. */
    Values problem(Map<String, ?> given) {
      return allowed(inputs.problem(given));
    }

    private Values allowed(Values problem) {
      Vocabulary vocabulary = knowledge.authored().vocabulary();
      Optional<String> objection =
          knowledge
              .context()
              .objection(
                  vocabulary.derive(
                      problem.without(vocabulary.newValues(problem).known().keySet())),
                  vocabulary);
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
    this(knowledge, cycles, store, folder, new Snapshots(store, knowledge.domain()));
  }

  private Workspace(
      Knowledge knowledge, Cycles cycles, Store store, Optional<Path> folder, Snapshots snapshots) {
    this.cycles = cycles;
    this.store = store;
    this.folder = folder;
    context = "";
    caller = Caller.NOBODY;
    owner = true;
    general = new AtomicReference<>(new Edition(knowledge, knowledge, snapshots));
  }

  /** A view of another workspace. */
  private Workspace(Workspace other, String context, Caller caller) {
    cycles = other.cycles;
    store = other.store;
    folder = other.folder;
    general = other.general;
    this.context = context;
    this.caller = caller;
    owner = false;
  }

  /** A workspace whose store is in memory, and holds just these cases. */
  static Workspace holding(Knowledge knowledge, Cycles cycles, List<Case> cases) {
    Store store = Store.inMemory();
    store.write(
        tables -> {
          try (Revision revision = tables.revise("")) {
            cases.forEach(each -> revision.put(each, new Origin("import", "", null)));
          }
          return cases;
        });
    return new Workspace(knowledge, cycles, store, Optional.empty());
  }

  /** The same knowledge and store, compiled anew. It is not to be closed. */
  Workspace compiledBy(Cycles others) {
    return new Workspace(general().knowledge, others, store, folder, general().snapshots);
  }

  /** Another on the same store. If only the rules differ, it need not load the cases again. */
  Workspace succeededBy(Knowledge next) {
    Edition now = general();
    boolean alike =
        Changes.paths(now.knowledge.files(), next.files()).stream()
            .noneMatch(path -> path.equals(Domain.FILE) || path.startsWith(Learned.FOLDER));
    return new Workspace(
        next, cycles, store, folder, alike ? now.snapshots : new Snapshots(store, next.domain()));
  }

  /** A view in a context; an empty name is the general layer. */
  Workspace in(String name) {
    return new Workspace(this, name.isEmpty() ? "" : general().domain.context(name).name(), caller);
  }

  /** A view for another caller. */
  Workspace as(Caller other) {
    return new Workspace(this, context, other);
  }

  /** Notes, in the audit log, what the caller did to a decision. */
  void record(Tables tables, String type, Decision decision) {
    tables.events().add(type, caller.name(), decision.id(), "", decision.status().toString());
  }

  /** The same for anything else. */
  void record(Tables tables, String type, String subject, String detail) {
    tables.events().add(type, caller.name(), "", subject, detail);
  }

  /** Does work that gives a record, unless the caller's key already has. */
  <T> T once(List<?> request, Class<T> type, Function<Receipt, T> work) {
    return Receipt.once(store, caller, request, type, work);
  }

  Edition general() {
    return requireNonNull(general.get());
  }

  Edition edition() {
    return general().in(context);
  }

  /** The folder, for a command that writes knowledge. */
  Path folder() {
    return folder.orElseThrow(
        () ->
            new InputException(
                "this changes the knowledge, which needs the domain's folder: it cannot be done on"
                    + " a server, or on resources."));
  }

  /** A transaction that may {@link #rewrite} the folder. If it fails, so does that. */
  <T> T writeWithFolder(Function<Tables, T> work) {
    try {
      return store.write(work);
    } finally {
      folder.filter(own -> Journal.settle(own, store)).ifPresent(own -> adopt(Knowledge.read(own)));
    }
  }

  /**
   * Writes the {@code domain.yaml} of some knowledge, what was measured and some scenarios, and
   * goes on with the folder's knowledge.
   */
  void rewrite(Tables tables, Knowledge next, Map<String, String> scenarios) {
    Map<String, byte[]> before = ServerEdits.read(folder());
    Map<String, byte[]> after = new HashMap<>(before);
    Map<String, String> texts = new HashMap<>(next.measuredFiles());
    if (texts.containsKey(Learned.FILE)) {
      after.keySet().removeIf(path -> path.startsWith(Learned.FOLDER));
    }
    texts.putAll(scenarios);
    texts.put(Domain.FILE, next.text(Domain.FILE));
    texts.forEach((path, text) -> after.put(path, text.getBytes(UTF_8)));
    Journal.write(folder(), tables, before, after);
    adopt(Knowledge.read(folder()));
  }

  void adopt(Knowledge knowledge) {
    general.set(new Edition(knowledge, knowledge, new Snapshots(store, knowledge.domain())));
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
  Knowledge knowledge(Tables tables, String version) {
    Edition now = general();
    return Stream.concat(Stream.of(now), now.contexts.values().stream())
        .map(each -> each.knowledge)
        .filter(each -> each.version().equals(version))
        .findAny()
        .orElseGet(() -> tables.knowledge().get(version));
  }

  @Override
  public void close() {
    if (owner) {
      store.close();
    }
  }
}
