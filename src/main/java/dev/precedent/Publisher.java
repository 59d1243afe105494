package dev.precedent;

import dev.precedent.authoring.CheckedKnowledge;
import dev.precedent.hosting.PublishedKnowledge;
import dev.precedent.hosting.ServerEdits;
import dev.precedent.importing.Seeding;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.monitoring.PromiseKeeper;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Resources;
import dev.precedent.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The version of the knowledge that servers answer with. A new one is one row in the store, which
 * every node reads at each request; so all switch at the commit.
 */
public final class Publisher {
  /** That of a file of knowledge or scenarios. */
  static final Pattern PATH =
      Pattern.compile(
          "(domain|calibration)\\.yaml|network\\.bif|(cycle|maintain|renew)\\.bpmn|(rules|reference|contexts|tests|learned)(/[^/\\\\:.\\p{Cc}][^/\\\\:\\p{Cc}]{0,99}){1,8}");

  private final Path folder;
  private final Store store;
  private final PublishedKnowledge home;
  private final CycleCache cycles = new CycleCache();
  private volatile @Nullable Served served;

  private record Served(String version, Workspace workspace) {}

  Publisher(Path folder, Store store) {
    this.folder = folder;
    this.store = store;
    home =
        new PublishedKnowledge(
            folder,
            () -> Optional.ofNullable(served).map(each -> each.workspace.general().knowledge()),
            files ->
                sound(
                    Resources.withFiles(Knowledge.nameOf(folder), files, CheckedKnowledge::read)));
  }

  /** Empty until something is. */
  public Optional<KnowledgeUse> published() {
    return store.read(tables -> tables.knowledge().published());
  }

  /** The files in which the folder differs from the published version. */
  public List<String> differences() {
    return KnowledgeFiles.differing(
        workspace().general().knowledge().files(), KnowledgeFiles.read(folder));
  }

  /**
   * Publishes the folder's knowledge, if it passes {@code check} and its scenarios, and the stored
   * cases fit it.
   *
   * @throws RuleException with every fault, and the published version stays
   */
  public KnowledgeUse publish(String by) {
    return publish(by, false);
  }

  /** The same; with {@code overwrite}, even if that undoes edits that were made on a server. */
  public KnowledgeUse publish(String by, boolean overwrite) {
    Map<String, byte[]> files = KnowledgeFiles.withScenarios(folder);
    // First, since the cases no longer fit a folder that lacks a renaming, and that is not the
    // cause to name.
    store.read(tables -> new ServerEdits(tables, folder).admissible(files, overwrite));
    return publish(CheckedKnowledge.read(folder), by, edits -> edits.admit(files, overwrite));
  }

  /** What is published, to edit. */
  public Sources sources() {
    return new Sources(
        this,
        workspace().general().knowledge(),
        store.read(tables -> new ServerEdits(tables, folder).scenarios()));
  }

  /** The published files that the folder lacks, and can take without losing anything. */
  public List<String> unpulled() {
    return store.read(tables -> new ServerEdits(tables, folder).unpulled());
  }

  /** Writes those to the folder, and gives their paths. It refuses to overwrite an edit there. */
  public List<String> pull(String by) {
    return store.write(
        tables -> {
          List<String> paths = new ServerEdits(tables, folder).pull();
          if (!paths.isEmpty()) {
            tables.events().add("knowledge.restored", by, "", "", String.join(" ", paths));
          }
          return paths;
        });
  }

  /**
   * The same for a version from the history, by its number or its hash. It has no scenarios to
   * pass.
   */
  public KnowledgeUse publishVersion(String version, String by) {
    Knowledge wanted = stored(version);
    return publish(CheckedKnowledge.of(wanted), by, edits -> edits.follow(wanted.files(), by));
  }

  /** The versions that were published, the latest first. */
  public List<KnowledgeUse> publications() {
    return store.read(tables -> tables.knowledge().publications());
  }

  /**
   * The same for the published knowledge with some files replaced, by their paths in a folder. An
   * empty one is removed, and all others stay. The server's own folder stays as it is.
   */
  public KnowledgeUse publishFiles(Map<String, byte[]> files, String by, boolean overwrite) {
    Optional<String> base = published().map(KnowledgeUse::version);
    Map<String, byte[]> all =
        new HashMap<>(base.isPresent() ? sources().files : KnowledgeFiles.withScenarios(folder));
    files.keySet().forEach(Publisher::requirePath);
    all.putAll(files);
    all.entrySet()
        .removeIf(file -> file.getValue().length == 0 && files.containsKey(file.getKey()));
    return publishAll(all, by, overwrite, base);
  }

  /** The same for the files of a whole folder. What is not among them is no longer published. */
  public KnowledgeUse replaceFiles(Map<String, byte[]> files, String by, boolean overwrite) {
    files.keySet().forEach(Publisher::requirePath);
    return publishAll(files, by, overwrite, Optional.empty());
  }

  private static void requirePath(String path) {
    if (!PATH.matcher(path).matches()) {
      throw new InputException(
          Spelling.quote(path) + " is no path of a domain's knowledge or scenarios.");
    }
  }

  private KnowledgeUse publishAll(
      Map<String, byte[]> files, String by, boolean overwrite, Optional<String> base) {
    if (!files.containsKey(Domain.FILE)) {
      throw new InputException("the knowledge needs " + Domain.FILE + ".");
    }
    return Resources.withFiles(
        Knowledge.nameOf(folder),
        files,
        sent ->
            publish(
                CheckedKnowledge.read(sent),
                by,
                edits -> {
                  base.ifPresent(version -> requirePublished(edits.tables(), version));
                  edits.admit(KnowledgeFiles.withScenarios(sent), overwrite);
                }));
  }

  /** Publishes only while the published version is still the expected one, if one is given. */
  KnowledgeUse publish(CheckedKnowledge checked, String by, Consumer<ServerEdits> guard) {
    Knowledge knowledge = sound(checked);
    Seeding.seed(store, folder, knowledge, false);
    Workspace workspace = workspaceOf(knowledge);
    try {
      workspace.general().cases();
    } catch (InputException e) {
      throw new RuleException(Fault.of(Domain.FILE, String.valueOf(e.getMessage())));
    }
    List<Fault> failures = checked.test(any -> workspace.as(Caller.NOBODY)).faults();
    if (!failures.isEmpty()) {
      throw new RuleException(failures);
    }
    var unused = workspace.general().cycle().get();
    KnowledgeUse use =
        store.write(
            tables -> {
              guard.accept(new ServerEdits(tables, folder));
              return home.publish(tables, knowledge, by);
            });
    served = new Served(use.version(), workspace);
    return use;
  }

  Workspace workspace() {
    String version =
        published()
            .orElseThrow(
                () ->
                    new InputException(
                        InputException.Kind.OUTDATED,
                        "nothing is published yet. Run: precedent publish"))
            .version();
    Served known = served;
    return known != null && known.version.equals(version) ? known.workspace : load(version);
  }

  /** Some knowledge, checked with the scenarios that servers go by. */
  CheckedKnowledge withScenarios(Knowledge knowledge) {
    return Resources.withFiles(
        "scenarios",
        store.read(tables -> new ServerEdits(tables, folder).scenarios()),
        CheckedKnowledge.of(knowledge)::withScenariosIn);
  }

  static void requirePublished(Tables tables, String version) {
    if (tables.knowledge().published().filter(use -> use.version().equals(version)).isEmpty()) {
      throw new InputException(
          InputException.Kind.CONFLICT, "another version was published meanwhile.");
    }
  }

  /** The folder's knowledge, if it has no mistake. */
  Knowledge inFolder() {
    return sound(CheckedKnowledge.read(folder));
  }

  static Knowledge sound(CheckedKnowledge checked) {
    checked.mistakes().refuse(RuleException::new);
    return checked.knowledge().orElseThrow();
  }

  /**
   * Puts one version in the place of another: as the published one if it is that, and in the folder
   * if the files that differ are still those of the old one there. Otherwise the folder's next
   * publication would take it back.
   *
   * @param folderServes whether the old one serves from the folder, and so need not be published
   * @param alongside more work for the same transaction
   */
  void replace(
      Knowledge from, Knowledge to, String by, boolean folderServes, Consumer<Tables> alongside) {
    List<String> paths = KnowledgeFiles.differing(from.files(), to.files());
    List<String> edited = KnowledgeFiles.differing(from.files(), KnowledgeFiles.read(folder));
    if (published().filter(use -> use.version().equals(from.version())).isPresent()) {
      publish(
          withScenarios(to),
          by,
          edits -> {
            requirePublished(edits.tables(), from.version());
            if (KnowledgeFiles.differing(to.files(), KnowledgeFiles.read(folder)).isEmpty()) {
              edits.admit(KnowledgeFiles.withScenarios(folder), false);
            }
            alongside.accept(edits.tables());
          });
      if (Collections.disjoint(paths, edited)
          && edited.stream().noneMatch(path -> path.startsWith(Learned.FOLDER))
          && Files.isWritable(folder)) {
        DomainFiles.adopt(folder, paths, to);
      }
    } else if (folderServes && edited.isEmpty()) {
      store.write(
          tables -> {
            alongside.accept(tables);
            new PromiseKeeper(tables, from).giveWayTo(to);
            DomainFiles.adopt(folder, paths, to);
            return tables.knowledge().use(to, "renew");
          });
    } else {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "version " + from.version() + " no longer serves, so nothing was changed.");
    }
  }

  Knowledge stored(String version) {
    return store.read(tables -> tables.knowledge().get(tables.knowledge().resolve(version))).in("");
  }

  private synchronized Workspace load(String version) {
    Served known = served;
    if (known == null || !known.version.equals(version)) {
      known =
          new Served(version, workspaceOf(store.read(tables -> tables.knowledge().get(version))));
      served = known;
    }
    return known.workspace;
  }

  private Workspace workspaceOf(Knowledge knowledge) {
    Served known = served;
    return known == null
        ? new Workspace(knowledge, cycles, store, Optional.of(home))
        : known.workspace.succeededBy(knowledge);
  }
}
