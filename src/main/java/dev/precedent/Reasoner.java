package dev.precedent;

import dev.precedent.calls.Addresses;
import dev.precedent.calls.StoredAddresses;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.decisions.DecisionMaker;
import dev.precedent.decisions.NewValues;
import dev.precedent.decisions.Verdicts;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.formats.CaseReader;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.hosting.SubjectFinder;
import dev.precedent.importing.Initializer;
import dev.precedent.importing.Seeding;
import dev.precedent.inference.Doubt;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.learning.Trainer;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Precedent;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.Verdict;
import dev.precedent.model.history.Subject;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.vocabulary.DomainDescription;
import dev.precedent.monitoring.Monitor;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.renewal.AuditReport;
import dev.precedent.renewal.AuditReporter;
import dev.precedent.store.Store;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Journal;
import dev.precedent.workspace.KnowledgeHome;
import dev.precedent.workspace.Resources;
import dev.precedent.workspace.Workspace;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One domain, open for answering problems and learning from their outcomes.
 *
 * <pre>{@code
 * try (Reasoner reasoner = Reasoner.open(Path.of("pumps"))) {
 *   Decision decision = reasoner.solve(Map.of("flow", 120, "fluid", "oil"));
 *   reasoner.confirm(decision.id(), Map.of("power", 32));
 * }
 * }</pre>
 *
 * <p>A value is given as a {@code Number}, a {@code Boolean}, a {@link dev.precedent.model.Value},
 * or a {@code String} spelt as on the command line; null is unknown. Any number of threads may
 * share a reasoner, and other processes may use its store meanwhile. It reads the knowledge once,
 * when it opens, and compiles the rules when they are first needed.
 *
 * <p>Bad input throws {@link dev.precedent.model.InputException}, a faulty rule or process {@link
 * dev.precedent.model.RuleException}, and a failing database {@link
 * dev.precedent.model.StoreException}. A change of the cases or of a decision is one transaction,
 * so a refusal or a faulty rule leaves nothing of it. After a {@code StoreException} it may have
 * been committed; a {@link Caller}'s idempotency key makes it safe to try again.
 */
public final class Reasoner implements AutoCloseable {
  final Workspace workspace;

  Reasoner(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Opens a domain's folder, with the store in it or at the JDBC URL in {@code PRECEDENT_DB}. */
  public static Reasoner open(Path folder) {
    return open(folder, DomainFiles.configuredUrl());
  }

  /** Opens a domain's folder with the store at a JDBC URL. */
  public static Reasoner open(Path folder, String jdbcUrl) {
    return open(folder, Optional.of(jdbcUrl));
  }

  private static Reasoner open(Path folder, Optional<String> url) {
    Knowledge knowledge = read(folder, url);
    return open(folder, knowledge, url, new CycleCache(folder, knowledge.domain().name(), url));
  }

  private static Knowledge read(Path folder, Optional<String> url) {
    Journal.recover(folder, url);
    return Knowledge.read(folder);
  }

  private static Reasoner open(
      Path folder, Knowledge knowledge, Optional<String> url, CycleCache cycles) {
    Store store =
        Seeding.seeded(
            DomainFiles.store(folder, knowledge.domain().name(), url), folder, knowledge, true);
    return new Reasoner(
        new Workspace(knowledge, cycles, store, Optional.of(new KnowledgeHome.InFolder(folder))));
  }

  /**
   * Like {@link #open(Path)}, but compiles the rules while it loads the cases: the first answer
   * comes sooner, and a mistake in either shows now.
   */
  public static Reasoner openReady(Path folder) {
    Knowledge knowledge = read(folder, DomainFiles.configuredUrl());
    CycleCache cycles =
        new CycleCache(folder, knowledge.domain().name(), DomainFiles.configuredUrl());
    Supplier<Cycle> compiling = cycles.of(knowledge);
    Reasoner reasoner = open(folder, knowledge, DomainFiles.configuredUrl(), cycles);
    try {
      reasoner.workspace.edition().cases();
      var unused = compiling.get();
      return reasoner;
    } catch (RuntimeException e) {
      reasoner.close();
      throw e;
    }
  }

  /**
   * Opens a domain with the knowledge of its latest decision, and not with the folder's. So its
   * past decisions can be read and replayed whatever state the folder is in.
   */
  public static Reasoner openHistory(Path folder) {
    Store store =
        DomainFiles.existing(folder, DomainFiles.nameIn(folder), DomainFiles.configuredUrl());
    try {
      Knowledge knowledge =
          store
              .read(
                  tables ->
                      tables.decisions().latest(1, Decision::knowledge).stream()
                          .findAny()
                          .map(tables.knowledge()::get))
              .orElseThrow(
                  () ->
                      new InputException(
                          InputException.Kind.MISSING, "this domain has no decision yet."));
      return new Reasoner(
          new Workspace(knowledge.in(""), new CycleCache(), store, Optional.empty()));
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** Opens a domain's folder on the class path. The store is in memory, and ends on close. */
  public static Reasoner openResources(String folder) {
    return openResources(folder, domain -> Store.inMemory());
  }

  /** Opens a domain's folder on the class path, with the store at a JDBC URL. */
  public static Reasoner openResources(String folder, String jdbcUrl) {
    return openResources(folder, domain -> DomainFiles.upgraded(Store.at(jdbcUrl, domain.name())));
  }

  private static Reasoner openResources(String name, Function<Domain, Store> stores) {
    return Resources.withFolder(
        name,
        folder -> {
          Knowledge knowledge = Knowledge.read(folder);
          Store store = Seeding.seeded(stores.apply(knowledge.domain()), folder, knowledge, true);
          return new Reasoner(new Workspace(knowledge, new CycleCache(), store, Optional.empty()));
        });
  }

  /** Makes a new domain in a folder from a file of cases. */
  public static InitResult init(Path folder, InitOptions options) {
    return init(folder, options, Progress.NONE);
  }

  /** Makes a new domain, and reports how that advances. */
  public static InitResult init(Path folder, InitOptions options, Progress progress) {
    return init(folder, options, progress, doubt -> Optional.empty());
  }

  /**
   * The same, and asks of each doubtful column for its type. Without an answer, the guess stands.
   */
  public static InitResult init(
      Path folder, InitOptions options, Progress progress, Function<Doubt, Optional<String>> ask) {
    return Initializer.run(folder, DomainFiles.configuredUrl(), options, progress, ask);
  }

  /** Tells how {@link #init} would read a file, and stores nothing. */
  public static InitResult previewInit(InitOptions options, Progress progress) {
    return Initializer.preview(options, progress);
  }

  /** The domain's name and attributes. */
  public DomainDescription domain() {
    Domain domain = Internals.domain(this);
    return new DomainDescription(domain.name(), domain.vocabulary());
  }

  /** What is amiss with the knowledge, such as that the learned part is stale and not used. */
  public List<String> warnings() {
    return workspace.edition().knowledge().policy().warnings();
  }

  /**
   * This reasoner in a context of {@code domain.yaml}; an empty name is the general layer. The two
   * share the store and the cases, so the view is cheap, and closing it does nothing.
   */
  public Reasoner in(String context) {
    return new Reasoner(workspace.in(context));
  }

  /**
   * This reasoner for a caller, who is named in the audit log and may have an idempotency key. It
   * is such a view too.
   */
  public Reasoner as(Caller caller) {
    return new Reasoner(workspace.as(caller));
  }

  /**
   * This reasoner for decisions that are to hold on some day, and not today. That says which rules
   * are in force. It is such a view too.
   */
  public Reasoner on(LocalDate date) {
    return new Reasoner(workspace.on(date));
  }

  /** Runs the cycle on a problem, and stores the decision. */
  public Decision solve(Map<String, ?> problem) {
    return solve(problem, "");
  }

  /**
   * The same, under a business key: the caller's own name for the matter, to find the decision by.
   */
  public Decision solve(Map<String, ?> problem, String businessKey) {
    return new DecisionMaker(workspace).solve(problem, businessKey);
  }

  /** Runs the cycle on a problem, and stores nothing. */
  public Decision dryRun(Map<String, ?> problem) {
    return workspace.edition().answerLive(workspace.request(problem), Purpose.DRY_RUN).decision();
  }

  /** Begins a dialogue from what is known, which ends once the confidence is {@code sure}. */
  public Conversation converse(Map<String, ?> known, double sure) {
    return new Conversation(this, known, sure);
  }

  /** The domain's usual number of most similar cases, best first. No rule runs. */
  public List<Precedent> retrieve(Map<String, ?> problem) {
    return retriever(Search.DEFAULT).retrieve(problem);
  }

  /** The k most similar cases, best first. No rule runs. */
  public List<Precedent> retrieve(Map<String, ?> problem, int k) {
    return retriever(Search.DEFAULT.top(k)).retrieve(problem);
  }

  /** Retrieves and compares with a filter, other weights, a perspective or diversity. */
  public Retriever retriever(Search search) {
    return new Retriever(workspace, search);
  }

  /**
   * Passes on each problem in a file, in order; id and solution columns are not read. It tells
   * which rows were left out, and which cells were read in a way that their writer may not expect.
   */
  public List<String> readProblems(Path file, ReadOptions options, Consumer<ProblemRow> consumer) {
    Domain domain = Internals.domain(this);
    Sheet sheet = Sheets.open(Source.of(file), options, domain);
    CaseReader reader = new CaseReader(sheet, domain.vocabulary(), domain.files(), options);
    reader.problems(
        entry ->
            consumer.accept(
                new ProblemRow(
                    entry.row(),
                    entry.value().problem(),
                    Optional.of(String.join(" ", entry.faults())).filter(text -> !text.isEmpty()),
                    entry.remedies())));
    return reader.remarks();
  }

  /**
   * Records what really held for a decision's problem, so that the rules can retain it. Values that
   * are not given are those of the answer. Repeating a confirmation changes nothing, and a
   * different one revises the same case.
   */
  public Decision confirm(String decision, Map<String, ?> solution) {
    return confirm(decision, solution, Note.NONE);
  }

  /** Confirms an outcome, with who says so and why. */
  public Decision confirm(String decision, Map<String, ?> solution, Note note) {
    return Renewals.after(
        workspace, new Verdicts(workspace).give(decision, Verdict.CONFIRM, solution, note));
  }

  /**
   * Adds to the vocabulary each class of a solution that is not listed, for a verdict on a decision
   * that is to follow. Without this, such a class is refused as a slip.
   */
  public Reasoner withNewClasses(String decision, Map<String, ?> solution) {
    NewValues.addClasses(workspace, decision, Verdict.CONFIRM, solution, vocabulary()::addValue);
    return this;
  }

  /** Answers each stored case from those in other folds, through the real cycle. */
  public Evaluation evaluate(Folds folds) {
    return evaluate(folds, Evaluated.CURRENT, Progress.NONE);
  }

  /** Evaluates the authored or the learned knowledge, and reports how that advances. */
  public Evaluation evaluate(Folds folds, Evaluated what, Progress progress) {
    return new Trainer(workspace).evaluate(folds, what, progress);
  }

  /**
   * Learns from the cases and the reviewers' feedback, writes {@code learned/}, and answers with
   * it.
   */
  public LearnReport learn() {
    return learn(LearnOptions.DEFAULT, Progress.NONE);
  }

  /** Learns, and reports how that advances. The same cases and seed give the same knowledge. */
  public LearnReport learn(LearnOptions options, Progress progress) {
    return new Trainer(workspace).learn(options, progress);
  }

  /** How the answers do on real outcomes, which alarms hold, and how the problems have shifted. */
  public MonitorReport monitor(MonitorOptions options) {
    workspace.caller().require(Role.CALLER);
    return workspace
        .store()
        .scan(
            tables ->
                new Monitor(tables, workspace.general().knowledge(), List.of()).report(options));
  }

  /** Just the alarms that hold, which is quick. */
  public List<Alarm> alarms() {
    return workspace.general().promiseTests().alarms();
  }

  /** Tries a candidate for the knowledge, and publishes it once that is approved. */
  public Renewals renewals() {
    return Renewals.of(workspace);
  }

  /** Lets experts compare the precedents of two versions, without knowing which is which. */
  public BlindComparisons comparisons() {
    return new BlindComparisons(workspace);
  }

  /**
   * What an auditor wants to know of one version, and of its decisions on some days.
   *
   * @param version by its number or its hash; empty for the one in use, with the decisions of all
   */
  public AuditReport report(String version, MonitorOptions options) {
    workspace.caller().require(Role.ADMIN);
    return workspace
        .store()
        .scan(
            tables ->
                new AuditReporter(tables, workspace.general().knowledge(), version)
                    .report(options));
  }

  /** Lists, edits, retires, imports and exports cases. */
  public Cases cases() {
    return new Cases(workspace);
  }

  /** Every case and decision of one patient or machine. */
  public Subject subject(String name) {
    return workspace
        .store()
        .scan(
            tables ->
                SubjectFinder.find(tables, domain().vocabulary(), workspace.subjects(), name));
  }

  /** Previews, applies and undoes changes to the case base, and reports its health. */
  public Maintenance maintenance() {
    return new Maintenance(workspace, Progress.NONE);
  }

  /** The network of the cases: what it believes, and the values and cases that it proposes. */
  public Bayes bayes() {
    return new Bayes(workspace);
  }

  /** Groups of novel problems, which a person may name as a class. */
  public Novelties novelties() {
    return new Novelties(workspace);
  }

  /** The hierarchy of concepts. */
  public Concepts concepts() {
    return new Concepts(workspace);
  }

  /** Renames, adds and removes attributes, and renames and merges values. */
  public VocabularyEditor vocabulary() {
    return new VocabularyEditor(workspace);
  }

  /** Lists and explains stored decisions. */
  public Decisions decisions() {
    return new Decisions(workspace);
  }

  /** Lists waiting reviews, and takes verdicts. */
  public Reviews reviews() {
    return new Reviews(workspace);
  }

  /** Where the calls of the process go. */
  public Addresses addresses() {
    workspace.caller().require(Role.ADMIN);
    return new StoredAddresses(workspace.store());
  }

  /** Who did what and when. */
  public Events events() {
    return new Events(workspace.store());
  }

  /** Closes the store. Everything that a call has returned is already on disk. */
  @Override
  public void close() {
    workspace.close();
  }
}
