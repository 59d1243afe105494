package dev.precedent;

import dev.precedent.calls.Addresses;
import dev.precedent.calls.StoredAddresses;
import dev.precedent.cycle.Cycle;
import dev.precedent.decisions.NewValues;
import dev.precedent.decisions.TokenEnder;
import dev.precedent.hosting.Backups;
import dev.precedent.hosting.BegunDomains;
import dev.precedent.hosting.DomainEraser;
import dev.precedent.hosting.EmptyServer;
import dev.precedent.importing.Initializer;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Verdict;
import dev.precedent.model.access.Token;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.history.Restoration;
import dev.precedent.store.Store;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Journal;
import dev.precedent.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One domain as servers see it: the published knowledge, and the tokens, webhooks and events in its
 * store. Any number of threads may share it, and any number of processes its store.
 */
public final class Service implements AutoCloseable {
  /** The name of the service of an empty folder, which answers nothing. */
  public static final String START = EmptyServer.NAME;

  private final Path folder;
  private final Store store;
  private final Optional<String> url;
  private final String name;
  private final Publisher publisher;
  private final Jobs jobs;
  private final BegunDomains begun;

  private Service(Path folder, Optional<String> url) {
    this.folder = folder;
    this.url = url;
    Journal.recover(folder, url);
    name = DomainFiles.nameIn(folder);
    store = DomainFiles.store(folder, name, url);
    publisher = new Publisher(folder, store);
    jobs = new Jobs(store, publisher);
    begun = new BegunDomains(folder, url, store);
  }

  /**
   * With the store in the folder, or at the JDBC URL in {@code PRECEDENT_DB}. The folder's rules
   * may be faulty.
   */
  public static Service open(Path folder) {
    return new Service(folder, DomainFiles.configuredUrl());
  }

  /**
   * The same; but for an empty folder, or one that was, the {@link #START} from which a server's
   * workbench begins domains in it.
   */
  public static Service openOrStart(Path folder) {
    return open(EmptyServer.orDomain(folder));
  }

  /** With the store at a JDBC URL. */
  public static Service open(Path folder, String jdbcUrl) {
    return new Service(folder, Optional.of(jdbcUrl));
  }

  /** The domain's name when it was opened. */
  public String name() {
    return name;
  }

  /**
   * A reasoner for one request, with the version that is published at this moment. It is cheap, and
   * needs no closing.
   */
  public Reasoner reasoner(Caller caller) {
    return new Reasoner(publisher.workspace().as(caller));
  }

  /** Compiles the published rules and loads the cases, or throws why it cannot. */
  public void ready() {
    Workspace.Edition edition = publisher.workspace().general();
    Supplier<Cycle> compiling = edition.cycle();
    edition.cases();
    edition.anticipate();
    var unused = compiling.get();
  }

  /**
   * Reads some of what is new for the search by subject, which is right without that but slower. A
   * server calls it by itself.
   */
  public void indexSubjects() {
    Workspace workspace = publisher.workspace();
    workspace
        .general()
        .knowledge()
        .authored()
        .vocabulary()
        .subject()
        .ifPresent(
            subject -> store.scanInOrder(tables -> workspace.subjects().catchUp(tables, subject)));
  }

  /** Checks, tests and switches the knowledge that servers answer with. */
  public Publisher publisher() {
    return publisher;
  }

  /** The folder's history and checks, on this store. */
  public Authoring authoring() {
    return url.map(given -> Authoring.in(folder, given)).orElseGet(() -> Authoring.in(folder));
  }

  /** Throws unless the store can take a write now. It fails on a full disk, and on a standby. */
  public void requireWritable() {
    store.requireWritable();
  }

  /** The renewals of the published version, for one request. */
  public Renewals renewals(Caller caller) {
    return new Renewals(publisher.workspace().as(caller), () -> publisher, Progress.NONE);
  }

  public Tokens tokens() {
    return new Tokens(store, new TokenEnder(folder, url, store));
  }

  /**
   * As {@link Novelties#name(String, String)}, but the class joins the published knowledge, as an
   * edit from the workbench does.
   */
  public Novelties.Named nameClass(String group, String className, String by) {
    return nameClass(reasoner(Caller.named(by)).novelties().membersOf(group), className, by);
  }

  /** The same for just these decisions. */
  public Novelties.Named nameClass(List<String> decisions, String className, String by) {
    return Novelties.name(
        () -> reasoner(Caller.named(by)),
        decisions,
        className,
        attribute -> addValue(attribute, className, by));
  }

  /** As {@link Reasoner#withNewClasses}, but they join the published knowledge. */
  public Reasoner withNewClasses(
      Caller caller, String decision, Verdict verdict, Map<String, ?> solution) {
    NewValues.addClasses(
        publisher.workspace().as(caller),
        decision,
        verdict,
        solution,
        (attribute, value) -> addValue(attribute, value, caller.name()));
    return reasoner(caller);
  }

  /** Adds a value to the published vocabulary, as an edit from the workbench does. */
  public KnowledgeUse addValue(String attribute, String value, String by) {
    return publisher.sources().addingValue(attribute, value).publish(by);
  }

  public Sessions sessions() {
    return new Sessions(store);
  }

  /**
   * Makes a new domain from a file, in a folder beside this one's, and publishes it. The session
   * and its token are valid there too, until the token ends here. Servers of this domain serve it
   * from then on.
   */
  public InitResult beginBeside(
      String newName, Upload upload, Function<Path, InitOptions> options, String session) {
    requireName(newName);
    Path beside = begun.folderOf(newName);
    if (Files.exists(beside)) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "the server has a folder named " + newName + ". Choose another name.");
    }
    Optional<String> shared = begun.urlOf(newName);
    String by = sessions().find(session).map(Token::name).orElse("");
    InitResult made =
        upload.asFile(
            file ->
                Initializer.run(
                    beside, shared, options.apply(file), Progress.NONE, doubt -> Optional.empty()));

    boolean listed = false;
    try (Service service = new Service(beside, shared)) {
      sessions().extendTo(service.sessions(), newName, session);
      // Listed first, so that a server which stops while it publishes leaves that to the next.
      begun.list(newName, true, by);
      listed = true;
      service.publisher.publish(by);
    } finally {
      if (!listed) {
        begun.discard(newName);
      }
    }
    return made;
  }

  /** The names of the domains that were begun so. */
  public List<String> begunBeside() {
    return begun.names();
  }

  /** One of those, which is the caller's to close; empty if its folder and its store are gone. */
  public Optional<Service> openBeside(String begunName) {
    requireName(begunName);
    if (!begun.provide(begunName)) {
      return Optional.empty();
    }
    Service service = new Service(begun.folderOf(begunName), begun.urlOf(begunName));
    try {
      if (service.publisher.published().isEmpty()) {
        service.publisher.publish("");
      }
      return Optional.of(service);
    } catch (RuntimeException e) {
      service.close();
      throw e;
    }
  }

  /** Servers that start from now on leave one of those out. Its folder and its store stay. */
  public void unlist(String begunName, String by) {
    begun.list(begunName, false, by);
  }

  /** Refuses a name that a new domain's folder cannot have. */
  public static void requireName(String newName) {
    if (!newName.matches("[a-zA-Z][a-zA-Z\\d_-]{0,39}")) {
      throw new InputException(
          "a domain's name is up to 40 letters, digits, - and _, and begins with a letter.");
    }
  }

  public Webhooks webhooks() {
    return new Webhooks(store);
  }

  /** Where the calls of the process go. */
  public Addresses addresses() {
    return new StoredAddresses(store);
  }

  public Events events() {
    return new Events(store);
  }

  /** Long work in the background. */
  public Jobs jobs() {
    return jobs;
  }

  /**
   * Deletes a case together with the decision that it came from, or the reverse, for good.
   *
   * @param id that of a case or of a decision
   */
  public Erasure erase(String id, String by) {
    return new DomainEraser(folder, store).erase(id, by);
  }

  /** Deletes every case and decision of one patient or machine, for good. */
  public Erasure eraseSubject(String subject, String by) {
    return new DomainEraser(folder, store).eraseSubject(subject, by);
  }

  /**
   * Copies the whole store into an empty one, at a JDBC URL or in a file; and gives each table's
   * rows.
   */
  public Map<String, Long> copyTo(String target) {
    return new Backups(store, name).copyTo(target);
  }

  /** Fills this store, which must be empty, from such a copy. */
  public Map<String, Long> copyFrom(String source) {
    return new Backups(store, name).copyFrom(source);
  }

  /**
   * The same in place of all that this store holds, which is first copied into the folder. Revoked
   * tokens stay revoked, removed webhooks stay away, and the retention periods stay as they are.
   */
  public Restoration replaceFrom(String source) {
    return new Backups(store, name).replaceFrom(source, folder);
  }

  public Housekeeping housekeeping() {
    return new Housekeeping(store);
  }

  @Override
  public void close() {
    jobs.close();
    store.close();
  }
}
