package dev.precedent.inference;

import static java.util.Objects.requireNonNull;

import dev.precedent.formats.Columns;
import dev.precedent.formats.MyCbrSheet;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.formats.SplitColumnSheet;
import dev.precedent.inference.ColumnTyper.ColumnRole;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.inference.readers.ColumnReading;
import dev.precedent.inference.readers.FileColumn;
import dev.precedent.inference.readers.PairReader;
import dev.precedent.inference.readers.Profile;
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
import java.util.List;
import java.util.Map;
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
  private final Progress progress;
  private final List<Attribute> problem = new ArrayList<>();
  private final List<Attribute> solution = new ArrayList<>();

  /** By attribute, why retrieval leaves it out. */
  private final Map<String, String> leftOut = new HashMap<>();

  private final List<String> notes = new ArrayList<>();
  private final List<Remedy> remedies = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();
  private FileLayout layout;

  private Inference(Sheet file, InitOptions options, Predicate<String> isNamed, Progress progress) {
    this.options = options;
    this.progress = progress;
    hints =
        new ColumnHints(
            file,
            options,
            isNamed.or(options.read()::skips).or(header -> header.equalsIgnoreCase(options.id())));
    layout = new FileLayout(hints.sheet, options);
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
                FileLayout.namedSubject(options).stream().toList())
            .flatMap(List::stream)
            .map(Spelling::fold)
            .collect(Collectors.toSet());
    Predicate<String> isNamed = header -> named.contains(Spelling.fold(header));
    Sheet file = Sheets.open(Source.of(options.file()), options.read(), isNamed);
    return file instanceof MyCbrSheet project
        ? new MyCbrImport(project, options).draft()
        : new Inference(file, options, isNamed, progress).draft();
  }

  private DomainDraft draft() {
    Map<Integer, Profile> profiles = profile();
    ConstraintColumn constraints = new ConstraintColumn(layout, profiles);
    ColumnTyper typing =
        new ColumnTyper(
            layout.sheet,
            List.of(layout.settings.id(), FileSettings.DEFAULT.id(), Columns.EXPLANATION));
    profiles.forEach(
        (column, profile) -> {
          if (!profile.isBlank() || !layout.sheet.header().get(column).isEmpty()) {
            ColumnRole role = layout.role(column);
            add(
                constraints.bounded(
                    typing.attribute(column, profile, role, hints.of(layout.sheet.label(column))),
                    profile,
                    layout,
                    role.isSolution()),
                role);
          }
        });
    if (problem.size() == leftOut.size()) {
      throw layout
          .fault("no column is left to describe the problem.")
          .advising(Remedy.Action.SEPARATOR);
    }
    Sample sample = check();
    notes.addAll(sample.skipped);
    if (options.subject() == null && problem.size() > leftOut.size() + 1) {
      findSubject(sample);
    }
    if (constraints.isEmpty()) {
      screen(problem, solution, sample, leftOut);
    }
    List<InferredColumn> findings =
        Stream.concat(
                problem.stream()
                    .map(
                        each ->
                            InferredColumn.of(
                                each, sample, false, leftOut.getOrDefault(each.name(), ""))),
                solution.stream().map(each -> InferredColumn.of(each, sample, true, "")))
            .toList();
    findings.stream()
        .filter(each -> !each.isSubject())
        .forEach(
            each -> report(each, requireNonNull(typing.readings.get(each.attribute().column()))));
    hints.note(
        header ->
            problem.stream().anyMatch(each -> each.isNumber() && each.column().equals(header)),
        notes,
        remedies);
    return new DomainDraft(
        layout.sheet,
        findings,
        layout.settings,
        "",
        sample.cases,
        new DomainDraft.Report(
            sample.rows,
            List.copyOf(notes),
            sample.remarks,
            remedies.stream().distinct().toList(),
            List.copyOf(doubts)));
  }

  /** Profiles the columns, after splitting those that have several readings in a cell. */
  private Map<Integer, Profile> profile() {
    Sheet whole = layout.sheet;
    Map<Integer, Profile> profiles = Profile.of(whole, layout.used(), layout.settings, progress);
    Map<Integer, Integer> pairs = new HashMap<>();
    profiles.forEach(
        (index, profile) -> {
          FileColumn column = FileColumn.of(whole, index, layout.role(index).isSolution(), profile);
          String named = hints.of(column.header());
          if (!named.isEmpty() && ColumnReaders.keyword(named).equals("pair")) {
            if (layout.role(index) != ColumnRole.NONE) {
              throw layout.fault("only a column that is compared can be a pair.");
            }
            pairs.put(index, PairReader.count(column).orElse(2));
          } else if (named.isEmpty()
              && layout.role(index) == ColumnRole.NONE
              && whole.declared(index).isEmpty()) {
            PairReader.guess(column)
                .ifPresent(
                    count -> {
                      pairs.put(index, count);
                      doubts.add(PairReader.doubt(column, count));
                    });
          }
        });
    if (!pairs.isEmpty()) {
      layout = new FileLayout(new SplitColumnSheet(whole, pairs, whole::label), options);
    }
    List<String> split = pairs.keySet().stream().map(whole::label).toList();
    hints.types.keySet().stream()
        .filter(header -> !Spelling.isAmong(header, split))
        .forEach(layout::column);
    return pairs.isEmpty()
        ? profiles
        : Profile.of(layout.sheet, layout.used(), layout.settings, progress);
  }

  private void add(Attribute attribute, ColumnRole role) {
    (role.isSolution() ? solution : problem).add(attribute);
    if (role == ColumnRole.IGNORED) {
      leftOut.put(attribute.name(), "you asked for that");
    } else if (role == ColumnRole.SUBJECT) {
      leftOut.put(attribute.name(), InferredColumn.SUBJECT);
    }
  }

  private void report(InferredColumn finding, ColumnReading reading) {
    Attribute attribute = finding.attribute();
    notes.addAll(reading.notes());
    remedies.addAll(reading.remedies());
    if (!finding.leftOut().isEmpty()) {
      return;
    }
    doubts.addAll(reading.doubts());
    if (!finding.solution()
        && attribute.type().equals(ColumnReaders.anyText())
        && reading.doubts().isEmpty()) {
      notes.add(
          attribute.name()
              + " has many values, which match only when equal. To compare their spelling, give it"
              + " type: string; for their words, type: text.");
    }
  }

  /** Makes a column the subject, if one is, and says so. */
  private void findSubject(Sample sample) {
    List<Attribute> candidates =
        problem.stream().filter(each -> hints.of(each.column()).isEmpty()).toList();
    SubjectColumn.find(candidates, problem, sample.cases)
        .ifPresent(
            subject -> {
              problem.set(
                  problem.indexOf(subject),
                  new Attribute(
                      subject.name(), ColumnReaders.anyText(), subject.column(), "", null));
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
              notes.add(
                  Spelling.quote(subject.column())
                      + " is taken as the subject: it names the patient or the machine. It is never"
                      + " compared, and all figures are for new ones.");
              remedies.add(new Remedy(Remedy.Action.SUBJECT, Spelling.quote(subject.column())));
            });
  }

  private Sample check() {
    Sample sample;
    try {
      sample =
          Sample.checked(
              layout.sheet,
              new Vocabulary(problem, solution),
              layout.settings,
              options,
              progress,
              "Mend the cells, or delete those rows.");
    } catch (InputException e) {
      throw e.advising(Remedy.Action.UNKNOWN_OR_CATEGORY);
    }
    if (sample.rows == 0) {
      throw layout.fault("there is a header but no case.");
    }
    for (Attribute attribute : solution) {
      if (sample.isEmpty(attribute.name())) {
        throw layout.fault(
            "the solution's column " + Spelling.quote(attribute.column()) + " is empty.");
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
}
