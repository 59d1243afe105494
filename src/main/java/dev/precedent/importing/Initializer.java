package dev.precedent.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.InitResult;
import dev.precedent.cycle.Cycle;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Evaluator;
import dev.precedent.inference.DomainDraft;
import dev.precedent.inference.Doubt;
import dev.precedent.inference.Inference;
import dev.precedent.inference.InferredColumn;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.learning.Calibrator;
import dev.precedent.learning.LearnReport;
import dev.precedent.learning.QuickLearning;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.DomainFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes a domain from a file. If any step fails, the folder is left as it was. */
public final class Initializer {

  private Initializer() {}

  /** How a file would be read. Nothing is stored or measured. */
  public static InitResult preview(InitOptions options, Progress progress) {
    DomainDraft draft = Inference.infer(options, progress);
    DomainDraft.Report report = draft.report();
    return new InitResult(
        report.cases(),
        draft.findings().stream().map(Initializer::column).toList(),
        List.of(),
        List.of(),
        false,
        null,
        Stream.concat(report.notes().stream(), report.remarks().stream()).toList(),
        report.remedies(),
        report.doubts());
  }

  /** Each doubt is put to someone, who may answer with a type. */
  public static InitResult run(
      Path folder,
      Optional<String> url,
      InitOptions options,
      Progress progress,
      Function<Doubt, Optional<String>> ask) {
    UnfinishedDomain.clear(folder);
    for (String file : List.of(Domain.FILE, CalibrationFile.FILE, Learned.FILE, Store.FILE)) {
      if (Files.exists(folder.resolve(file))) {
        throw UnfinishedDomain.occupied(folder, file);
      }
    }
    DomainDraft draft = settled(Inference.infer(options, progress), options, progress, ask);
    String name = Knowledge.nameOf(folder);
    Knowledge plain = Knowledge.read(folder, draft.yaml(name, Optional.empty()).getBytes(UTF_8));

    boolean judged =
        plain.domain().vocabulary().categories().stream().allMatch(each -> each.type().isPlain());
    Cycle cycle = new Cycle(plain);
    Optional<Evaluation> check =
        judged ? new Evaluator(cycle, draft.sample(), progress).spotCheck() : Optional.empty();
    progress.report("Calibrating", 0, -1);
    Optional<Calibrator.Authored> measured =
        check.flatMap(spot -> Calibrator.authored(cycle, draft.sample(), spot));
    Optional<QuickLearning> learned =
        measured.flatMap(any -> QuickLearning.of(cycle, draft.sample(), progress));
    Optional<Evaluation> figures = learned.map(QuickLearning::evaluation).or(() -> check);
    Optional<LearnReport.Review> review =
        learned.isPresent()
            ? learned.map(QuickLearning::review)
            : measured.map(Calibrator.Authored::review);
    Map<String, String> files = new HashMap<>(learned.map(QuickLearning::files).orElse(Map.of()));
    measured.ifPresent(
        each ->
            files.put(CalibrationFile.FILE, CalibrationFile.of(plain, each.calibration()).text()));
    List<Evaluation.ClassResult> classes = figures.map(Evaluation::classes).orElse(List.of());
    List<String> missed = figures.map(Evaluation::mostlyMissed).orElse(List.of());
    List<String> few =
        classes.stream()
            .filter(each -> each.cases() < Evaluation.MEASURABLE)
            .map(Evaluation.ClassResult::name)
            .toList();
    Optional<String> warning =
        !missed.isEmpty()
            ? Optional.of(
                (learned.isPresent() ? "The first answers miss" : "Plain similarity misses")
                    + " most cases of class "
                    + Spelling.list(missed)
                    + ", so every answer goes to review until learn has run.")
            : judged
                ? Optional.empty()
                : Optional.of(
                    "The solution has no classes to measure, so every uncalibrated answer goes to"
                        + " review. It lists what the nearest cases hold.");
    ImportOptions importing =
        (options.skipBadRows() ? ImportOptions.DEFAULT.skippingBadRows() : ImportOptions.DEFAULT)
            .reading(options.read())
            .reporting(progress);
    ImportResult imported =
        create(
            folder,
            url,
            draft.yaml(name, warning),
            files,
            plain.domain(),
            tables -> {
              if (tables.cases().revision() > 0) {
                throw new InputException(
                    "the database in " + DomainFiles.DATABASE + " already holds cases.");
              }
              tables.knowledge().use(Knowledge.read(folder), "init");
              ImportResult result =
                  Importer.run(
                      Importer.Target.empty(plain.domain()), draft.sheet(), importing, tables);
              tables.events().add("case.imported", "", "", "", result.counts());
              return result;
            });
    List<String> notes = new ArrayList<>(draft.report().notes());
    notes.addAll(imported.notes());
    if (imported.refused() > 0) {
      notes.add(
          "The domain lacks "
              + Spelling.count(imported.refused(), "row")
              + " of the file. An import of that file tells why.");
    }
    if (!few.isEmpty()) {
      notes.add(
          "Too few cases to judge class " + Spelling.list(few) + "; expect to miss such cases.");
    }
    if (learned.isPresent()) {
      notes.add(
          "A quick learning, in "
              + Learned.FOLDER
              + ", chooses among the most similar cases. learn tries much more.");
    }
    warning.ifPresent(notes::add);
    notes.add(
        review
            .map(
                each ->
                    "Confidence is calibrated on held-out cases, also with findings missing."
                        + (missed.isEmpty() ? " " + each.effect() : ""))
            .orElse(
                "Confidence is a share of the vote, and no probability: to calibrate it takes "
                    + Calibrator.LEAST_CASES
                    + " cases with classes or numbers."));

    return new InitResult(
        imported.added(),
        draft.findings().stream().map(Initializer::column).toList(),
        classes,
        figures.map(Evaluation::numbers).orElse(List.of()),
        warning.isPresent(),
        review.orElse(null),
        List.copyOf(notes),
        draft.report().remedies(),
        draft.report().doubts());
  }

  private static DomainDraft settled(
      DomainDraft guess,
      InitOptions options,
      Progress progress,
      Function<Doubt, Optional<String>> ask) {
    InitOptions told = options;
    for (Doubt doubt : guess.report().doubts()) {
      Optional<String> type = ask.apply(doubt);
      told = type.isPresent() ? told.withType(doubt.column(), type.get()) : told;
    }
    return told.equals(options) ? guess : Inference.infer(told, progress);
  }

  private static ImportResult create(
      Path folder,
      Optional<String> url,
      String yaml,
      Map<String, String> measured,
      Domain domain,
      Function<Tables, ImportResult> filling) {
    try (UnfinishedDomain unfinished = new UnfinishedDomain(folder)) {
      DomainFiles.write(folder, yaml.getBytes(UTF_8));
      DomainFiles.writeMeasured(folder, measured);
      try (Store store = DomainFiles.store(folder, domain.name(), url)) {
        ImportResult result = store.write(filling);
        unfinished.finish();
        return result;
      }
    }
  }

  private static InitResult.Column column(InferredColumn finding) {
    Attribute attribute = finding.attribute();
    return new InitResult.Column(
        attribute.name(),
        attribute.column(),
        attribute.type().keyword(),
        attribute.describeValues(),
        finding.solution(),
        finding.isSubject(),
        finding.leftOut());
  }
}
