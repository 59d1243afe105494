package dev.precedent.inference;

import dev.precedent.formats.Columns;
import dev.precedent.formats.MyCbrSheet;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.inference.ColumnTyper.ColumnRole;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out a domain from a file of cases, and checks every cell against it. */
public final class Inference {
  private final InitOptions options;
  private final ColumnHints hints;
  private final Sheet sheet;
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  private Inference(Sheet file, InitOptions options, Predicate<String> isNamed) {
    this.options = options;
    hints =
        new ColumnHints(
            file,
            options,
            isNamed.or(options.read()::skips).or(header -> header.equalsIgnoreCase(options.id())));
    sheet = hints.sheet;
    for (int column = 0; column < sheet.header().size(); column++) {
      Integer earlier =
          options.read().skips(sheet.label(column))
              ? null
              : columns.put(Spelling.fold(sheet.label(column)), column);
      if (earlier != null) {
        throw fault(
            "columns %d and %d are both called %s. Rename one."
                .formatted(earlier + 1, column + 1, Spelling.quote(sheet.label(column))));
      }
    }
  }

  /**
   * Infers a domain.
   *
   * @throws InputException if the file has bad cells, or lacks a column that the options name
   */
  public static DomainDraft infer(InitOptions options, Progress progress) {
    if (options.solutions().isEmpty()) {
      throw new InputException("name the column that holds the solution.");
    }
    Set<String> named =
        Stream.of(
                options.solutions(),
                options.ignore(),
                options.categories(),
                namedSubject(options).stream().toList())
            .flatMap(List::stream)
            .map(Spelling::fold)
            .collect(Collectors.toSet());
    Predicate<String> isNamed = header -> named.contains(Spelling.fold(header));
    Sheet file = Sheets.open(Source.of(options.file()), options.read(), isNamed);
    return file instanceof MyCbrSheet project
        ? new MyCbrImport(project, options).draft()
        : new Inference(file, options, isNamed).draft(progress);
  }

  private static Optional<String> namedSubject(InitOptions options) {
    return Optional.ofNullable(options.subject()).filter(name -> !name.isBlank());
  }

  private DomainDraft draft(Progress progress) {
    Map<Integer, ColumnRole> roles = roles();
    if (columns.containsKey(Columns.CASE_CONSTRAINTS)) {
      throw fault(
          "cases with constraints do not show the types and ranges of their attributes. Write"
              + " domain.yaml by hand, and then import the file.");
    }
    Set<Integer> solutions =
        options.solutions().stream().map(this::column).collect(Collectors.toSet());
    FileSettings settings =
        new FileSettings(
            idHeader(roles),
            options.unknown().stream()
                .map(Spelling::clean)
                .filter(text -> !text.isEmpty())
                .toList(),
            options.read().skip(),
            options.read().decimal(),
            options.read().dates(),
            options.read().separator());
    List<Integer> used =
        columns.entrySet().stream()
            .filter(
                column ->
                    roles.containsKey(column.getValue())
                        || !(column.getKey().equals(Spelling.fold(settings.id()))
                            || column.getKey().equals(Columns.EXPLANATION)))
            .map(Map.Entry::getValue)
            .toList();
    Map<Integer, String> types = new HashMap<>();
    hints.types.forEach((header, type) -> types.put(column(header), type));
    ColumnTyper typing =
        new ColumnTyper(
            sheet, List.of(settings.id(), FileSettings.DEFAULT.id(), Columns.EXPLANATION));
    List<Attribute> problem = new ArrayList<>();
    List<Attribute> solution = new ArrayList<>();
    Map<String, String> leftOut = new HashMap<>();
    Profile.of(sheet, used, settings, progress)
        .forEach(
            (column, profile) -> {
              if (profile.filled > 0 || !sheet.header().get(column).isEmpty()) {
                Attribute attribute =
                    typing.attribute(
                        column,
                        profile,
                        roles.getOrDefault(column, ColumnRole.NONE),
                        types.getOrDefault(column, ""));
                (solutions.contains(column) ? solution : problem).add(attribute);
                if (roles.get(column) == ColumnRole.IGNORED) {
                  leftOut.put(attribute.name(), "you asked for that");
                } else if (roles.get(column) == ColumnRole.SUBJECT) {
                  leftOut.put(attribute.name(), InferredColumn.SUBJECT);
                }
              }
            });
    if (problem.size() == leftOut.size()) {
      throw fault("no column is left to describe the problem.").advising(Remedy.Action.SEPARATOR);
    }
    Sample sample = check(new Vocabulary(problem, solution), settings, progress);
    if (options.subject() == null && problem.size() > leftOut.size() + 1) {
      findSubject(problem, roles, sample, leftOut)
          .ifPresent(
              subject -> {
                typing.notes.add(
                    Spelling.quote(subject.column())
                        + " is taken as the subject: it names the patient or the machine. It is"
                        + " never compared, and all figures are for new ones.");
                typing.remedies.add(
                    new Remedy(Remedy.Action.SUBJECT, Spelling.quote(subject.column())));
              });
    }
    screen(problem, solution, sample, leftOut);
    List<InferredColumn> findings = new ArrayList<>();
    problem.forEach(
        attribute ->
            findings.add(
                InferredColumn.of(
                    attribute, sample, false, leftOut.getOrDefault(attribute.name(), ""))));
    solution.forEach(attribute -> findings.add(InferredColumn.of(attribute, sample, true, "")));
    findings.stream()
        .filter(
            each ->
                !each.solution()
                    && each.leftOut().isEmpty()
                    && each.attribute().type().equals(ColumnTyper.anyText()))
        .forEach(
            each ->
                typing.notes.add(
                    each.attribute().name()
                        + " has many values, which match only when equal. To compare their"
                        + " spelling, give it type: string; for their words, type: text."));
    hints.note(
        header ->
            problem.stream().anyMatch(each -> each.isNumber() && each.column().equals(header)),
        typing);
    return new DomainDraft(
        sheet,
        findings,
        settings,
        "",
        sample.cases,
        List.copyOf(typing.notes),
        List.copyOf(typing.remedies));
  }

  /** Makes a column the subject, if one is, and says so. */
  private Optional<Attribute> findSubject(
      List<Attribute> problem,
      Map<Integer, ColumnRole> roles,
      Sample sample,
      Map<String, String> leftOut) {
    List<Attribute> candidates =
        problem.stream()
            .filter(
                each ->
                    roles.get(column(each.column())) != ColumnRole.CATEGORY
                        && !hints.types.containsKey(each.column()))
            .toList();
    Optional<Attribute> found = SubjectColumn.find(candidates, problem, sample.cases);
    found.ifPresent(
        subject -> {
          problem.set(
              problem.indexOf(subject),
              new Attribute(subject.name(), ColumnTyper.anyText(), subject.column(), "", null));
          sample.cases.replaceAll(
              each ->
                  each.with(
                      each.problem()
                          .with(
                              Map.of(
                                  subject.name(),
                                  each.get(subject.name()) instanceof Value.Point name
                                      ? new Value.Symbol(name.toString())
                                      : Value.UNKNOWN)),
                      each.solution()));
          leftOut.put(subject.name(), InferredColumn.SUBJECT);
        });
    return found;
  }

  private Map<Integer, ColumnRole> roles() {
    Map<Integer, ColumnRole> roles = new HashMap<>();
    options.categories().forEach(name -> roles.put(column(name), ColumnRole.CATEGORY));
    options.ignore().forEach(name -> roles.put(column(name), ColumnRole.IGNORED));
    ColumnRole task =
        options.task() == null
            ? ColumnRole.SOLUTION
            : options.task() == InitOptions.Task.CLASSIFY ? ColumnRole.CLASS : ColumnRole.AMOUNT;
    for (String name : options.solutions()) {
      if (roles.putIfAbsent(column(name), task) == ColumnRole.IGNORED) {
        throw fault(Spelling.quote(name) + " cannot be both the solution and ignored.");
      }
    }
    namedSubject(options)
        .ifPresent(
            name -> {
              if (options.solutions().stream()
                  .anyMatch(solution -> column(solution) == column(name))) {
                throw fault(Spelling.quote(name) + " cannot be both the solution and the subject.");
              }
              roles.put(column(name), ColumnRole.SUBJECT);
            });
    return roles;
  }

  private String idHeader(Map<Integer, ColumnRole> roles) {
    String id = options.id();
    if (id != null) {
      if (roles.containsKey(column(id))) {
        throw fault(Spelling.quote(id) + " cannot be both the id and an attribute.");
      }
      return sheet.label(column(id));
    }
    String usual = FileSettings.DEFAULT.id();
    return roles.containsKey(columns.getOrDefault(usual, -1))
            || (sheet.isRecords() && columns.containsKey(Columns.CASE_ID))
        ? Columns.CASE_ID
        : usual;
  }

  private Sample check(Vocabulary vocabulary, FileSettings settings, Progress progress) {
    Sample sample;
    try {
      sample =
          Sample.checked(
              sheet,
              vocabulary,
              settings,
              options.read(),
              progress,
              "Mend the cells, or delete a row of units or notes.");
    } catch (InputException e) {
      throw e.advising(Remedy.Action.UNKNOWN_OR_CATEGORY);
    }
    if (sample.rows == 0) {
      throw fault("there is a header but no case.");
    }
    for (Attribute attribute : vocabulary.solution()) {
      if (sample.isEmpty(attribute.name())) {
        throw fault("the solution's column " + Spelling.quote(attribute.column()) + " is empty.");
      }
    }
    return sample;
  }

  /** Adds to the attributes that are left out, unless that would leave retrieval with none. */
  private static void screen(
      List<Attribute> problem,
      List<Attribute> solution,
      Sample sample,
      Map<String, String> leftOut) {
    Supplier<List<Attribute>> kept =
        () -> problem.stream().filter(attribute -> !leftOut.containsKey(attribute.name())).toList();
    Consumer<Map<String, String>> drop =
        reasons -> {
          if (reasons.size() < kept.get().size()) {
            leftOut.putAll(reasons);
          }
        };
    Map<String, String> useless = new HashMap<>();
    kept.get()
        .forEach(
            attribute ->
                Screening.reason(attribute, sample)
                    .ifPresent(reason -> useless.put(attribute.name(), reason)));
    drop.accept(useless);
    solution.forEach(
        attribute -> drop.accept(LeakDetector.find(kept.get(), attribute, sample.cases)));
  }

  private int column(String name) {
    Integer column = columns.get(Spelling.fold(name));
    if (column == null) {
      List<String> headers = columns.values().stream().map(sheet::label).toList();
      throw fault(
          "no column "
              + Spelling.quote(name)
              + "."
              + Spelling.suggest(name, headers)
              + " The file needs a row that names its columns.");
    }
    return column;
  }

  private InputException fault(String message) {
    return new InputException(sheet.name() + ": " + message);
  }
}
