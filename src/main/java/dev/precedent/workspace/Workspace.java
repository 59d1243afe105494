package dev.precedent.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.Caller;
import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.monitoring.PromiseKeeper;
import dev.precedent.monitoring.PromiseTests;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.NearVectors;
import dev.precedent.store.Revision;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Lazy;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the facets of one reasoner share: the knowledge, its compiled forms, the store, the cases.
 */
public final class Workspace implements AutoCloseable {
  private final Store store;
  private final CycleCache cycles;

  /** Where the knowledge can be edited; empty if it came from an archive. */
  private final Optional<KnowledgeHome> home;

  /** The general layer, which the workspaces of all contexts share. */
  private final AtomicReference<Edition> general;

  /** Empty for the general layer. */
  private final String context;

  private final Caller caller;

  /** The day that its decisions are for, unless that is today. */
  private final Optional<LocalDate> date;

  private SubjectIndex subjects = new SubjectIndex();

  /** Whether it only tries things out, and so calls nobody. */
  private boolean scratch;

  /** Whether the store is its to close, and it is not a view of another. */
  private final boolean owner;

  /** One version of the knowledge, with the cases as it sees them. */
  public final class Edition {
    private final Knowledge knowledge;

    /** The same without its context. */
    private final Knowledge general;

    private final Domain domain;
    private final Inputs inputs;
    private final Snapshots snapshots;
    private final Supplier<MaintenanceProcess> maintainer;

    private final CurrentAlarms alarms = new CurrentAlarms(this::promiseTests);
    private final Map<String, Edition> contexts = new ConcurrentHashMap<>();

    private Edition(Knowledge knowledge, Knowledge general, Snapshots snapshots) {
      this.general = general;
      this.knowledge = knowledge;
      this.snapshots = snapshots;
      domain = knowledge.domain();

      maintainer = new Lazy<>(() -> cycles.maintainer(knowledge));
      inputs = new Inputs(knowledge.authored());
    }

    /** Whether another version sees the cases just as this one does. */
    private boolean sharesCasesWith(Knowledge other) {
      return other.version().equals(knowledge.version())
          || KnowledgeFiles.differing(knowledge.files(), other.files()).stream()
              .noneMatch(path -> path.equals(Domain.FILE) || path.startsWith(Learned.FOLDER));
    }

    public Domain domain() {
      return domain;
    }

    public Inputs inputs() {
      return inputs;
    }

    public Knowledge general() {
      return general;
    }

    public Knowledge knowledge() {
      return knowledge;
    }

    /** Starts compiling, if that is still to do, so that the caller can load cases meanwhile. */
    public Supplier<Cycle> cycle() {
      return cycles.of(knowledge);
    }

    public Answer answer(Request request, Purpose purpose) {
      Supplier<Cycle> cycle = cycle();
      CaseBase cases = cases();
      return cycle.get().answer(cases, request, Filter.NONE, purpose);
    }

    /** The same for a real problem, whose rules learn of alarms and of a spot check. */
    public Answer answerLive(Request request, Purpose purpose) {
      Supplier<Cycle> cycle = cycle();
      CaseBase cases = cases();
      boolean drawn =
          purpose == Purpose.DECISION
              && ThreadLocalRandom.current().nextDouble() < domain.oversight().spotCheck();
      return cycle
          .get()
          .answer(
              cases,
              request.under(new Supervision(alarms.at(cases), drawn, false)),
              Filter.NONE,
              purpose);
    }

    /** How the tests of its promise stand now. A scenario's workspace has none. */
    public PromiseTests promiseTests() {
      return store.read(tables -> new PromiseKeeper(tables, knowledge).tests());
    }

    /** Reads a problem, and refuses a value that the context does not allow. */
    public Values problem(Map<String, ?> given) {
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

    public MaintenanceProcess maintainer() {
      return maintainer.get();
    }

    public CaseBase cases() {
      return snapshots.latest();
    }

    public NearVectors vectors() {
      return snapshots.vectors();
    }

    /** Indexes in advance what an import is about to show. */
    public void anticipate() {
      snapshots.anticipate();
    }

    /** This edition in a context, by its declared name; an empty one is the general layer. */
    public Edition in(String name) {
      return name.isEmpty()
          ? this
          : contexts.computeIfAbsent(
              name, key -> new Edition(knowledge.in(key), general, snapshots));
    }
  }

  public Workspace(
      Knowledge knowledge, CycleCache cycles, Store store, Optional<KnowledgeHome> home) {
    this(knowledge, cycles, store, home, new Snapshots(store, knowledge.domain()));
  }

  private Workspace(
      Knowledge knowledge,
      CycleCache cycles,
      Store store,
      Optional<KnowledgeHome> home,
      Snapshots snapshots) {
    this.cycles = cycles;
    this.store = store;
    this.home = home;
    context = "";
    caller = Caller.NOBODY;
    date = Optional.empty();
    owner = true;
    general = new AtomicReference<>(new Edition(knowledge, knowledge, snapshots));
  }

  /** A view of another workspace. */
  private Workspace(Workspace other, String context, Caller caller, Optional<LocalDate> date) {
    this.date = date;
    scratch = other.scratch;
    subjects = other.subjects;
    cycles = other.cycles;
    store = other.store;
    home = other.home;
    general = other.general;
    this.context = context;
    this.caller = caller;
    owner = false;
  }

  public Caller caller() {
    return caller;
  }

  public CycleCache cycles() {
    return cycles;
  }

  public SubjectIndex subjects() {
    return subjects;
  }

  public Store store() {
    return store;
  }

  /** A workspace whose store is in memory, and holds just these cases. */
  public static Workspace holding(Knowledge knowledge, CycleCache cycles, List<Case> cases) {
    Store store = Store.inMemory();
    store.write(
        tables -> {
          try (Revision revision = tables.revise("")) {
            cases.forEach(each -> revision.put(each, new Origin("import", "", null)));
          }
          return cases;
        });
    Workspace workspace = new Workspace(knowledge, cycles, store, Optional.empty());
    workspace.scratch = true;
    return workspace;
  }

  /** The same knowledge and store, compiled anew. It is not to be closed. */
  public Workspace compiledBy(CycleCache others) {
    return new Workspace(general().knowledge, others, store, home, general().snapshots);
  }

  /** Another on the same store. If only the rules differ, it need not load the cases again. */
  public Workspace succeededBy(Knowledge next) {
    Edition now = general();
    Workspace successor =
        new Workspace(
            next,
            cycles,
            store,
            home,
            now.sharesCasesWith(next) ? now.snapshots : new Snapshots(store, next.domain()));
    successor.subjects = subjects;
    return successor;
  }

  /** A view in a context; an empty name is the general layer. */
  public Workspace in(String name) {
    return new Workspace(
        this, name.isEmpty() ? "" : general().domain.context(name).name(), caller, date);
  }

  /** A view for another caller. */
  public Workspace as(Caller other) {
    return new Workspace(this, context, other, date);
  }

  /** A view whose decisions are for some day. */
  public Workspace on(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() > 9999) {
      throw new InputException("a decision's date must be in the years 1 to 9999.");
    }
    return new Workspace(this, context, caller, Optional.of(day));
  }

  public Optional<LocalDate> date() {
    return date;
  }

  public boolean isScratch() {
    return scratch;
  }

  /** Reads a problem to answer, and refuses a value that the context does not allow. */
  public Request request(Map<String, ?> given) {
    Edition edition = edition();
    return new Request(
        edition.allowed(edition.inputs.lenientProblem(given)),
        date.orElseGet(Request::today),
        List.of());
  }

  /** Notes, in the audit log, what the caller did to a decision. */
  public void record(Tables tables, String type, Decision decision) {
    tables.events().add(type, caller.name(), decision.id(), "", decision.status().toString());
  }

  /** The same for anything else. */
  public void record(Tables tables, String type, String subject, String detail) {
    tables.events().add(type, caller.name(), "", subject, detail);
  }

  /** Does work that gives a record, unless the caller's key already has. */
  public <T> T once(List<?> request, Class<T> type, Function<Idempotency, T> work) {
    return Idempotency.once(store, caller, request, type, work);
  }

  public Edition general() {
    return requireNonNull(general.get());
  }

  public Edition edition() {
    return general().in(context);
  }

  public boolean hasFolder() {
    return ownFolder().isPresent();
  }

  /** Where a change of the vocabulary goes. */
  public KnowledgeHome home() {
    return home.orElseThrow(Workspace::homeless);
  }

  /** The folder, for a command that writes knowledge. */
  public Path folder() {
    return ownFolder().orElseThrow(Workspace::homeless);
  }

  private Optional<Path> ownFolder() {
    return home.flatMap(KnowledgeHome::folder);
  }

  private static InputException homeless() {
    return new InputException(
        "this changes the knowledge, which needs the domain's folder: it cannot be done on a"
            + " server, or on resources.");
  }

  /** A transaction that may {@link #rewrite} the knowledge. If it fails, so does that. */
  public <T> T writeWithKnowledge(Function<Tables, T> work) {
    try {
      return store.write(work);
    } finally {
      ownFolder()
          .filter(own -> Journal.settle(own, store))
          .ifPresent(own -> adopt(Knowledge.read(own)));
    }
  }

  /**
   * Writes the {@code domain.yaml} of some knowledge, what was measured and some scenarios. It goes
   * on with a folder's new knowledge; a server has a workspace for each version.
   */
  public void rewrite(Tables tables, Knowledge next, Map<String, String> scenarios) {
    Map<String, byte[]> files = new HashMap<>(home().files(tables));
    Map<String, String> texts = new HashMap<>(next.measuredFiles());
    if (texts.containsKey(Learned.FILE)) {
      files.keySet().removeIf(path -> path.startsWith(Learned.FOLDER));
    }
    texts.putAll(scenarios);
    texts.put(Domain.FILE, next.text(Domain.FILE));
    texts.forEach((path, text) -> files.put(path, text.getBytes(UTF_8)));
    home().write(tables, files, caller.name());
    ownFolder().ifPresent(own -> adopt(Knowledge.read(own)));
  }

  public void adopt(Knowledge knowledge) {
    general.set(new Edition(knowledge, knowledge, new Snapshots(store, knowledge.domain())));
  }

  /** The cases of some revision, as some version of the knowledge sees them. */
  public CaseBase casesAt(Knowledge knowledge, long revision) {
    Edition now = general();
    return now.sharesCasesWith(knowledge.in(""))
        ? now.snapshots.rewound(revision)
        : new Snapshots(store, knowledge.domain()).at(revision);
  }

  /** The knowledge of any version that a decision used. */
  public Knowledge knowledge(Tables tables, String version) {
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
