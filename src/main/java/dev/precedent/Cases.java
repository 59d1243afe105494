package dev.precedent;

import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.formats.Source;
import dev.precedent.importing.ImportTransaction;
import dev.precedent.maintenance.CaseFinder;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Page;
import dev.precedent.model.Value;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.regions.CaseAdmission;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Provenances;
import dev.precedent.workspace.Workspace;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A domain's stored cases. Every change is one transaction, and keeps the earlier state. */
public final class Cases {
  private final Workspace workspace;

  Cases(Workspace workspace) {
    this.workspace = workspace;
  }

  /** How many cases are current. */
  public long count() {
    return workspace.store().read(tables -> tables.cases().count());
  }

  /**
   * At most {@code limit} current cases, from the one at {@code offset}, in the order of import.
   */
  public List<Case> list(long offset, int limit) {
    if (offset < 0 || limit < 0) {
      throw new InputException("an offset or a limit cannot be negative.");
    }
    return workspace
        .store()
        .read(
            tables -> {
              List<Case> page = new ArrayList<>();
              tables.cases().page(offset, limit, page::add);
              return List.copyOf(page);
            });
  }

  /** A page of the current cases, in the order of import; the first is after 0. */
  public Page<Case> page(long after, int limit) {
    Page.check(after, limit);
    return workspace.store().read(tables -> tables.cases().after(after, limit));
  }

  /** The retired cases as they last were, in the order of import. */
  public List<Case> retired() {
    return workspace
        .store()
        .read(
            tables -> {
              List<Case> all = new ArrayList<>();
              tables.cases().retired(all::add);
              return List.copyOf(all);
            });
  }

  /** A page of the cases that match a search. */
  public CaseQuery.Found search(CaseQuery query) {
    return new CaseFinder(workspace, query).find();
  }

  /** The number of the latest change to the cases. */
  public long revision() {
    return workspace.store().revision();
  }

  /** The current state of a case, which must have one. */
  public Case get(String id) {
    return workspace.store().read(tables -> tables.cases().require(id));
  }

  /** The current state of a case; empty if it is retired or never existed. */
  public Optional<Case> find(String id) {
    return workspace.store().read(tables -> tables.cases().current(id));
  }

  /** Every state that a case has had, oldest first. */
  public List<CaseState> history(String id) {
    List<CaseState> states = workspace.store().read(tables -> tables.cases().history(id));
    if (states.isEmpty()) {
      throw new InputException(InputException.Kind.MISSING, "no case " + Spelling.quote(id) + ".");
    }
    return states;
  }

  /** Changes some values of a case's problem or solution; null makes one unknown. */
  public Case edit(String id, Map<String, ?> values) {
    return edit(id, values, null, null);
  }

  /** Changes some values of a case and, unless it is null, its explanation. */
  public Case edit(String id, Map<String, ?> values, @Nullable String explanation) {
    return edit(id, values, explanation, null);
  }

  /** The same, and gives it other constraints unless they are null. */
  public Case edit(
      String id,
      Map<String, ?> values,
      @Nullable String explanation,
      @Nullable List<String> constraints) {
    Workspace.Edition edition = workspace.edition();
    return change(
        Arrays.asList("edit", id, values, explanation, constraints),
        Case.class,
        tables -> {
          Map<String, Value> changes = edition.inputs().general(values);
          Case before = tables.cases().require(id);
          Vocabulary vocabulary = edition.knowledge().authored().vocabulary();
          Case after =
              CaseAdmission.admit(
                  vocabulary
                      .edit(before, changes)
                      .subjectTo(
                          constraints == null ? before.constraints() : Constraints.of(constraints))
                      .withExplanation(
                          explanation == null
                              ? before.explanation()
                              : new Note("", explanation).reason()),
                  vocabulary);
          if (after.problem().isEmpty()) {
            throw new InputException(
                "a case needs at least one value in its problem. To remove it, retire it.");
          } else if (!after.equals(before)) {
            try (Revision revision = tables.revise(workspace.caller().name())) {
              revision.put(
                  Provenances.edited(workspace, edition.general(), tables, before, after),
                  new Origin("edit", "", null));
            }
            workspace.record(tables, "case.edited", id, "");
          }
          return tables.cases().require(id);
        });
  }

  /**
   * Takes a case out of retrieval and export. Its history stays, as do the decisions that cite it.
   */
  public Case retire(String id) {
    return change(
        List.of("retire", id),
        Case.class,
        tables -> {
          Case retired = tables.cases().require(id);
          if (tables.usage().protectedCases().contains(id)) {
            throw new InputException(
                InputException.Kind.CONFLICT, "case " + Spelling.quote(id) + " is protected.");
          }
          try (Revision revision = tables.revise(workspace.caller().name())) {
            revision.retire(id);
          }
          workspace.record(tables, "case.retired", id, "");
          return retired;
        });
  }

  /** Brings a retired case back, as it last was. */
  public Case restore(String id) {
    Vocabulary vocabulary = workspace.edition().knowledge().authored().vocabulary();
    return change(
        List.of("restore", id),
        Case.class,
        tables -> {
          CaseState last =
              tables.cases().history(id).stream()
                  .reduce((earlier, later) -> later)
                  .filter(state -> state.closed() != null)
                  .orElseThrow(
                      () ->
                          new InputException(
                              InputException.Kind.CONFLICT,
                              "no case " + Spelling.quote(id) + " is retired."));

          try (Revision revision = tables.revise(workspace.caller().name())) {
            revision.put(
                CaseAdmission.admit(
                    vocabulary.fit(tables.batches().translate(last.value(), last.revision())),
                    vocabulary),
                new Origin("restore", "", last.origin().decision()));
          }
          workspace.record(tables, "case.restored", id, "");
          return tables.cases().require(id);
        });
  }

  /** Keeps maintenance and retirement from touching a case, or allows them again. */
  public void protect(String id, boolean wanted) {
    workspace
        .store()
        .write(
            tables -> {
              Case found = tables.cases().require(id);
              tables.usage().protect(id, wanted);
              workspace.record(tables, wanted ? "case.protected" : "case.unprotected", id, "");
              return found;
            });
  }

  /** Imports a CSV, TSV, xlsx, JSON, JSON Lines or ARFF file: all of it, or nothing. */
  public ImportResult importFile(Path file) {
    return importFile(file, ImportOptions.DEFAULT);
  }

  /** Imports a file as the options say. */
  public ImportResult importFile(Path file, ImportOptions options) {
    return new ImportTransaction(workspace, Source.of(file), options)
        .store(List.of("import", file));
  }

  /** The same for a file's content. */
  public ImportResult importUpload(Upload upload, ImportOptions options) {
    return new ImportTransaction(workspace, upload.source(), options)
        .store(request(upload, options));
  }

  /** What an idempotency key is held against. */
  static List<?> request(Upload upload, ImportOptions options) {
    return List.of(
        "import",
        DigestUtils.sha256Hex(upload.content),
        options.update(),
        options.overwrite(),
        options.skipBadRows(),
        options.lookalikes(),
        options.read());
  }

  /** Tells what that would do, or throws what it would throw, and stores nothing. */
  public ImportResult preview(Upload upload, ImportOptions options) {
    return new ImportTransaction(workspace, upload.source(), options).preview();
  }

  /** The same for a file. */
  public ImportResult preview(Path file, ImportOptions options) {
    return new ImportTransaction(workspace, Source.of(file), options).preview();
  }

  private <T> T change(List<?> request, Class<T> type, Function<Tables, T> work) {
    return workspace.once(
        request,
        type,
        idempotency ->
            workspace.store().write(tables -> idempotency.keep(tables, work.apply(tables))));
  }

  /** Writes every current case, in the order of import, and tells how many there were. */
  public long export(Writer out, ExportFormat format) {
    return workspace
        .store()
        .scan(
            tables -> {
              Consumer<Case> writer =
                  CaseWriter.of(
                      format,
                      workspace.edition().knowledge().authored(),
                      out,
                      tables.cases().hasMerged(),
                      tables.cases().hasConstrained(),
                      tables.cases().hasTaught());
              AtomicLong count = new AtomicLong();
              tables
                  .cases()
                  .page(0, Long.MAX_VALUE, writer.andThen(written -> count.incrementAndGet()));
              return count.get();
            });
  }
}
