package dev.precedent.inference;

import dev.precedent.formats.Element;
import dev.precedent.formats.MyCbrConcept;
import dev.precedent.formats.MyCbrProject;
import dev.precedent.formats.MyCbrSheet;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a domain from a myCBR project: its vocabulary, functions and weights. */
final class MyCbrImport {

  private final MyCbrSheet sheet;
  private final InitOptions options;
  private final Set<String> notes = new LinkedHashSet<>();

  /** The active one. */
  private final Optional<Element> amalgam;

  MyCbrImport(MyCbrSheet sheet, InitOptions options) {
    this.sheet = sheet;
    this.options = options;
    amalgam = sheet.concept().amalgams().stream().filter(each -> each.is("active")).findFirst();
  }

  DomainDraft draft() {
    if (options.id() != null
        || (options.subject() != null && !options.subject().isBlank())
        || options.task() != null
        || !options.categories().isEmpty()
        || !options.types().isEmpty()) {
      throw fault("a myCBR project names its own ids and types.")
          .advising(Remedy.Action.PROJECT_DECIDES);
    }
    Set<String> solutions =
        options.solutions().stream().map(this::attribute).collect(Collectors.toSet());
    Set<String> ignored =
        options.ignore().stream().map(this::attribute).collect(Collectors.toSet());
    FileSettings settings = new FileSettings(sheet.idHeader(), options.unknown());
    ColumnTyper typing = new ColumnTyper(sheet, List.of());
    List<Map<String, String>> cases =
        sheet.project().cases(sheet.concept()).stream().map(MyCbrSheet::values).toList();
    double unknown = unknownScore();
    List<InferredColumn> findings = new ArrayList<>();
    String aggregate;
    try {
      for (Element desc : sheet.concept().attributes()) {
        String name = desc.get("name");
        if (!options.read().skips(name)) {
          Set<String> used =
              cases.stream()
                  .flatMap(each -> Stream.ofNullable(each.get(name)))
                  .flatMap(value -> MyCbrSheet.items(desc, value).stream())
                  .collect(Collectors.toSet());
          MyCbrAttribute read =
              new MyCbrAttribute(desc, used, difference -> notes.add(name + ": " + difference));
          Attribute attribute = new Attribute(typing.name(name, name), read.type(), name, "", null);
          findings.add(
              solutions.contains(name)
                  ? solution(attribute)
                  : problem(attribute, read, ignored.contains(name), unknown));
        }
      }
      aggregate = aggregate();
    } catch (InputException e) {
      throw fault(String.valueOf(e.getMessage()));
    }
    if (findings.stream().allMatch(each -> each.solution() || !each.leftOut().isEmpty())) {
      throw fault("no active attribute is left to describe the problem.");
    }
    leftBehind();
    notes.add(
        "An attribute that a query leaves unknown is left out here, with its weight. myCBR scores"
            + " it 0 against a known value and 1 against an unknown one, so totals agree only for"
            + " complete queries.");
    return new DomainDraft(
        sheet,
        findings,
        settings,
        aggregate,
        sample(findings, settings),
        new DomainDraft.Report(cases.size(), List.copyOf(notes), List.of(), List.of(), List.of()));
  }

  private InferredColumn solution(Attribute attribute) {
    if (entry(attribute).isPresent()) {
      notes.add(
          attribute.column()
              + " is the solution, so its weight and function are not carried over.");
    }
    return new InferredColumn(attribute, true, "", "");
  }

  private InferredColumn problem(
      Attribute attribute, MyCbrAttribute read, boolean ignored, double unknown) {
    Optional<Element> entry = entry(attribute);
    if (ignored || (entry.isEmpty() && amalgam.isPresent())) {
      return new InferredColumn(
          attribute, false, ignored ? "you asked for that" : "it is inactive in the project", "");
    }
    String measure =
        entry
            .map(active -> read.measure(active.get("fct")))
            .orElse(attribute.type() instanceof Type.Moment ? "{linear: 36525}" : "");
    return new InferredColumn(
        attribute,
        false,
        "",
        "weight: %s, unknown: %s%s"
            .formatted(
                Numbers.exact(entry.map(active -> active.number("weight")).orElse(1.0)),
                Numbers.exact(unknown),
                measure.isEmpty() ? "" : ",\n      measure: " + measure));
  }

  /** Its entry in the active amalgamation, if it counts there. */
  private Optional<Element> entry(Attribute attribute) {
    return amalgam
        .flatMap(active -> active.find("entry", attribute.column()))
        .filter(entry -> entry.is("active") && entry.number("weight") > 0);
  }

  /** What an ordinary value in a query scores against an unknown one. */
  private double unknownScore() {
    return sheet.project().model().all("svs").stream()
        .flatMap(special -> special.all("fct").stream())
        .map(
            table ->
                MyCbrAttribute.cells(table).getOrDefault(List.of("_others_", "_unknown_"), 0.0))
        .filter(score -> score >= 0 && score <= 1)
        .findFirst()
        .orElse(0.0);
  }

  private String aggregate() {
    if (amalgam.isEmpty()) {
      notes.add(
          "The concept has no active amalgamation, so every attribute weighs 1 and has the usual"
              + " measure.");
      return "";
    }
    String type = amalgam.get().get("type");
    String word =
        switch (type) {
          case "WEIGHTED_SUM" -> "mean";
          case "EUCLIDEAN" -> "root-mean-square";
          case "MINIMUM", "MAXIMUM" -> type.toLowerCase(Locale.ROOT);
          default ->
              throw new InputException(
                  "the amalgamation "
                      + Spelling.quote(type)
                      + " needs more than the project holds. Make another one active in myCBR.");
        };
    if (word.endsWith("imum")) {
      notes.add(
          "The "
              + word
              + " is that of the plain scores here. myCBR weighs them first, and divides by the sum"
              + " of the weights.");
    } else if (!word.equals("mean")
        && amalgam.get().all("entry").stream()
            .anyMatch(entry -> !entry.is("active") && entry.number("weight") > 0)) {
      notes.add(
          "myCBR's Euclidean amalgamation also divides by the weights of inactive attributes."
              + " Totals are higher here by one factor, and in the same order.");
    }
    return word;
  }

  private void leftBehind() {
    MyCbrProject project = sheet.project();
    String concept = sheet.concept().name();
    BiConsumer<String, Stream<String>> tell =
        (what, names) ->
            Optional.of(names.toList())
                .filter(all -> !all.isEmpty())
                .ifPresent(all -> notes.add(what + ": " + Spelling.list(all) + "."));
    Set<String> taken =
        project.cases(sheet.concept()).stream()
            .map(each -> each.get("id"))
            .collect(Collectors.toSet());
    tell.accept(
        "Not carried over, since a domain has one concept, " + concept,
        project.concepts().stream().map(MyCbrConcept::name).filter(name -> !name.equals(concept)));
    tell.accept(
        "Not carried over, since they are in no case base",
        project.instances(sheet.concept()).stream()
            .map(each -> each.get("id"))
            .filter(id -> !taken.contains(id)));
    tell.accept(
        "Inactive amalgamations and their functions are not carried over",
        sheet.concept().amalgams().stream()
            .filter(each -> !each.is("active"))
            .map(each -> each.get("name")));
    tell.accept(
        "These case bases are now one",
        project.cases().all("cb").stream()
            .filter(any -> project.cases().all("cb").size() > 1)
            .map(each -> each.get("name")));
    tell.accept(
        "Only the notes on instances are carried over, and not those on",
        project.explanations().all("exp").stream()
            .filter(
                note ->
                    !note.get("type").equals("Instance")
                        && note.all("desc").stream()
                            .anyMatch(desc -> !desc.text().toString().isBlank()))
            .map(note -> note.get("obj")));
  }

  private List<Case> sample(List<InferredColumn> findings, FileSettings settings) {
    Function<Boolean, List<Attribute>> part =
        solution ->
            findings.stream()
                .filter(each -> each.solution() == solution)
                .map(InferredColumn::attribute)
                .toList();
    Vocabulary vocabulary = new Vocabulary(part.apply(false), part.apply(true));
    return Sample.checked(sheet, vocabulary, settings, options, Progress.NONE).cases;
  }

  private String attribute(String typed) {
    List<String> names =
        sheet.concept().attributes().stream().map(desc -> desc.get("name")).toList();
    return names.stream()
        .filter(name -> Spelling.fold(name).equals(Spelling.fold(typed)))
        .findFirst()
        .orElseThrow(
            () ->
                fault(
                    "no attribute "
                        + Spelling.quote(typed)
                        + "."
                        + Spelling.suggest(typed, names)));
  }

  private InputException fault(String message) {
    return new InputException(sheet.name() + ": " + message);
  }
}
