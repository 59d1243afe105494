package dev.precedent.hosting;

import static java.util.stream.Collectors.joining;

import dev.precedent.Erasure;
import dev.precedent.Job;
import dev.precedent.formats.CaseReader;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.LearnedEraser;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.history.Subject;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Eraser;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Snapshots;
import dev.precedent.workspace.SubjectIndex;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Erases from the store and from what was learned, and looks for what the folder still holds. */
public record DomainEraser(Path folder, Store store) {
  public Erasure erase(String id, String by) {
    return erase(
        tables -> new Target(List.of(id), List.of()),
        by,
        "no case or decision " + Spelling.quote(id) + ".");
  }

  /** A subject whose only row was refused may be known from the report of that import alone. */
  public Erasure eraseSubject(String name, String by) {
    try {
      return eraseStoredSubject(name, by);
    } catch (InputException e) {
      if (e.kind() != InputException.Kind.MISSING
          || !store.read(tables -> tables.jobs().mentions(Job.IMPORT, name.strip()))) {
        throw e;
      }
      store.write(
          tables -> {
            tables.jobs().eraseReports();
            tables.events().add("case.erased", by, "", "", "the reports of jobs");
            return name;
          });
      store.scrub(List.of(name.strip()));
      return new Erasure(List.of(), 0, List.of(), List.of(), false, false, List.of(), List.of());
    }
  }

  /**
   * The folder says which attribute is the subject or, failing that, the published knowledge does.
   */
  private Erasure eraseStoredSubject(String name, String by) {
    Optional<Vocabulary> inFolder =
        Knowledge.salvage(folder, new FaultCollector()).map(each -> each.authored().vocabulary());
    return erase(
        tables -> {
          Vocabulary vocabulary =
              inFolder
                  .filter(each -> each.subject().isPresent())
                  .or(
                      () ->
                          tables
                              .knowledge()
                              .published()
                              .map(
                                  use ->
                                      tables
                                          .knowledge()
                                          .get(use.version())
                                          .authored()
                                          .vocabulary()))
                  .orElseGet(() -> Knowledge.read(folder).authored().vocabulary());
          // With an empty index it reads every row.
          Subject subject = SubjectFinder.find(tables, vocabulary, new SubjectIndex(), name);
          return new Target(subject.ids(), subject.reassigned());
        },
        by,
        "all that once named "
            + Spelling.quote(name)
            + " is now another subject's. List it, and erase it by its id.");
  }

  /** The ids to erase, and those that once were the subject's and are now another's. */
  private record Target(List<String> ids, List<String> reassigned) {}

  /** The search for where the ids are named holds up no writer. */
  private Erasure erase(Function<Tables, Target> finding, String by, String otherwise) {
    Target first = store.scan(finding);
    Eraser.Mentions mentions = store.scanInOrder(tables -> tables.eraser().search(first.ids));
    Optional<Knowledge> inFolder = Knowledge.salvage(folder, new FaultCollector());
    Optional<Domain> domain = inFolder.map(Knowledge::authored);
    Optional<Knowledge> published =
        store.read(
            tables ->
                tables.knowledge().published().map(use -> tables.knowledge().get(use.version())));
    // Scrubbing deletes the index's files. What is mapped of them spares building it all again.
    Optional<Snapshots> indexed =
        Stream.of(inFolder, published)
            .flatMap(Optional::stream)
            .map(each -> new Snapshots(store, each.domain()))
            .filter(Snapshots::restore)
            .findFirst();
    List<String> traces = new ArrayList<>();
    try {
      Done done =
          store
              .write(
                  tables -> {
                    Target target = finding.apply(tables);
                    Optional<Eraser.Erased> erased =
                        tables.eraser().erase(target.ids, mentions, by);
                    erased.ifPresent(each -> traces.addAll(each.traces()));
                    return erased.map(each -> forget(tables, target, each, by, published));
                  })
              .orElseThrow(() -> new InputException(InputException.Kind.MISSING, otherwise));
      Eraser.Erased erased = done.erased;
      return new Erasure(
          erased.decisions(),
          erased.states().size(),
          erased.derived(),
          erased.restored(),
          done.learnedDropped,
          done.learnedKept,
          store.read(tables -> holders(tables, domain, done.target.ids, erased)),
          done.target.reassigned);
    } finally {
      // Even if nothing was found: an earlier erasure may have been cut short before this.
      store.scrub(traces);
      indexed.ifPresent(DomainEraser::keepIndex);
    }
  }

  private static void keepIndex(Snapshots snapshots) {
    try {
      snapshots.latest();
    } catch (InputException outdated) {
      // The next opening says so; the erasure itself has succeeded.
    }
  }

  private record Done(
      Target target, Eraser.Erased erased, boolean learnedDropped, boolean learnedKept) {}

  /** What was published just before is given, since to parse it here would hold up the writers. */
  private Done forget(
      Tables tables, Target target, Eraser.Erased erased, String by, Optional<Knowledge> parsed) {
    long revision = tables.cases().revision();
    UnaryOperator<Knowledge> forgetting =
        old -> old.measuring(LearnedEraser.apply(old, erased.states(), revision));
    Optional<KnowledgeUse> published = tables.knowledge().published();
    Optional<Knowledge> served =
        published.map(
            use ->
                parsed
                    .filter(each -> each.version().equals(use.version()))
                    .orElseGet(() -> tables.knowledge().get(use.version())));
    List<String> versions = tables.knowledge().forget(erased.since());
    Optional<Knowledge> successor =
        published.isPresent() && versions.contains(published.get().version())
            ? served.map(forgetting)
            : Optional.empty();
    successor.ifPresent(
        next ->
            tables
                .events()
                .add(
                    "knowledge.published",
                    by,
                    "",
                    tables.knowledge().publish(next, by).version(),
                    "after an erasure"));
    Path learned = folder.resolve(Learned.FILE);
    boolean inFolder =
        Files.exists(learned) && Learned.mayHaveSeen(KnowledgeFiles.bytes(learned), erased.since());
    Optional<Knowledge> rewritten =
        inFolder
            ? Knowledge.salvage(folder, new FaultCollector()).map(forgetting)
            : Optional.empty();
    rewritten.ifPresent(next -> DomainFiles.writeMeasured(folder, next.measuredFiles()));
    if (inFolder && rewritten.flatMap(Knowledge::learned).isEmpty()) {
      DomainFiles.deleteLearned(folder);
    }
    boolean kept = successor.or(() -> rewritten).flatMap(Knowledge::learned).isPresent();
    return new Done(target, erased, !kept && (inFolder || !versions.isEmpty()), kept);
  }

  private List<String> holders(
      Tables tables, Optional<Domain> domain, List<String> given, Eraser.Erased erased) {
    Set<String> ids = new HashSet<>(erased.decisions());
    ids.addAll(given);
    Function<Collection<String>, String> any =
        some -> some.stream().map(Pattern::quote).collect(joining("|", "(?:", ")"));
    Pattern named =
        Pattern.compile(
            "From decision " + any.apply(ids) + "|(?m)^\\s+\"?" + any.apply(given) + "\"?:");
    Stream<Map.Entry<String, byte[]>> texts =
        Stream.of(KnowledgeFiles.scenariosIn(folder), new ServerEdits(tables, folder).scenarios())
            .flatMap(files -> new TreeMap<>(files).entrySet().stream());
    return Stream.of(
            Backups.replacedIn(folder).stream(),
            DomainFiles.seeds(folder).stream()
                .filter(
                    seed ->
                        domain.map(sound -> holds(seed, sound, ids, erased.states())).orElse(true))
                .map(file -> KnowledgeFiles.pathOf(folder, file)),
            texts
                .filter(
                    file ->
                        named.matcher(KnowledgeFiles.text(file.getKey(), file.getValue())).find())
                .map(Map.Entry::getKey))
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  /** A file that no longer reads as cases may hold anything, and so is named too. */
  private static boolean holds(Path seed, Domain domain, Set<String> ids, List<Case> states) {
    Set<Values> problems =
        states.stream()
            .map(each -> each.problem().only(domain.vocabulary().given()))
            .collect(Collectors.toSet());
    AtomicBoolean found = new AtomicBoolean();
    try {
      Sheet sheet = Sheets.open(Source.of(seed), ReadOptions.DEFAULT, domain);
      new CaseReader(sheet, domain.vocabulary(), domain.files(), ReadOptions.DEFAULT)
          .cases(
              entry -> {
                Case row = entry.value();
                if (!entry.faults().isEmpty()
                    || ids.contains(row.id())
                    || (row.id().isEmpty() && problems.contains(row.problem()))) {
                  found.set(true);
                }
              });
      return found.get();
    } catch (InputException unreadable) {
      return true;
    }
  }
}
