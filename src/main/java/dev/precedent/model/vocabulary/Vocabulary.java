package dev.precedent.model.vocabulary;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attributes of a domain's problems and solutions. */
public final class Vocabulary {
  private final List<Attribute> problem;
  private final List<Attribute> solution;
  private final List<Attribute> given;
  private final List<Attribute> virtual;
  private final List<Attribute> categories;
  private final List<Attribute> composites;
  private final Optional<Attribute> subject;
  private final Set<String> solutionNames = new HashSet<>();
  private final Map<String, Attribute> byName = new LinkedHashMap<>();
  private final Map<String, Attribute> bySpelling = new HashMap<>();

  /** One without a subject. */
  public Vocabulary(List<Attribute> problem, List<Attribute> solution) {
    this(problem, solution, "");
  }

  /**
   * A virtual attribute's formula may read the virtual attributes that come before it.
   *
   * @param subject the name of the problem's attribute that says whose case it is, or empty
   */
  public Vocabulary(List<Attribute> problem, List<Attribute> solution, String subject) {
    this.subject = problem.stream().filter(each -> each.name().equals(subject)).findAny();
    this.problem = List.copyOf(problem);
    this.solution = solution.stream().map(Attribute::asSolution).toList();
    this.given = problem.stream().filter(attribute -> !attribute.isVirtual()).toList();
    this.virtual = problem.stream().filter(Attribute::isVirtual).toList();
    this.categories =
        this.solution.stream()
            .filter(each -> !each.isNumber() && !each.type().isComposite())
            .toList();
    this.composites = this.solution.stream().filter(each -> each.type().isComposite()).toList();
    solution.forEach(attribute -> solutionNames.add(attribute.name()));
    Stream.concat(problem.stream(), this.solution.stream()).forEach(a -> byName.put(a.name(), a));
    byName.values().forEach(a -> bySpelling.put(Spelling.fold(a.name()), a));
    byName.values().forEach(a -> bySpelling.put(Spelling.fold(a.column()), a));
    // As the workbench shows them, unless two are shown alike.
    byName.values().stream()
        .flatMap(
            a ->
                Stream.of(a.title(), a.heading())
                    .map(Spelling::fold)
                    .distinct()
                    .map(shown -> Map.entry(shown, a)))
        .collect(Collectors.groupingBy(Map.Entry::getKey))
        .forEach(
            (shown, all) ->
                bySpelling.computeIfAbsent(
                    shown, any -> all.size() == 1 ? all.get(0).getValue() : null));
  }

  public List<Attribute> problem() {
    return problem;
  }

  public List<Attribute> solution() {
    return solution;
  }

  /** The problem's attributes that input gives and the store keeps: all but the virtual ones. */
  public List<Attribute> given() {
    return given;
  }

  /** The solution's attributes that are voted on as a whole. */
  public List<Attribute> categories() {
    return categories;
  }

  /** The solution's sets, lists and texts. */
  public List<Attribute> composites() {
    return composites;
  }

  public SolutionKind solutionKind() {
    return !composites.isEmpty()
        ? SolutionKind.PARTS
        : hasClasses() ? SolutionKind.CLASSES : SolutionKind.NUMBERS;
  }

  public boolean hasClasses() {
    return !categories.isEmpty();
  }

  /** A solution's categories, which are its class. */
  public Values classOf(Values answer) {
    return answer.only(categories);
  }

  /** A solution's categories, sets, lists and texts. */
  public Values withoutNumbers(Values answer) {
    return composites.isEmpty()
        ? classOf(answer)
        : Values.of(solution, each -> each.isNumber() ? Value.UNKNOWN : answer.get(each.name()));
  }

  /** The attribute that names the patient or the machine. */
  public Optional<Attribute> subject() {
    return subject;
  }

  /** What all spellings of a problem's subject have in common; empty unless it names one. */
  public Optional<String> subjectOf(Values values) {
    return subject.flatMap(attribute -> subjectKey(values.get(attribute.name())));
  }

  /** The same for the subject's value itself. */
  public static Optional<String> subjectKey(Value value) {
    return value instanceof Value.Point
        ? Optional.of(Symbols.key(value.toString()))
        : Optional.empty();
  }

  /** This vocabulary with other attributes of the problem. */
  public Vocabulary asking(List<Attribute> others) {
    return new Vocabulary(others, solution, subject.map(Attribute::name).orElse(""));
  }

  /** Those values of a problem that are new to an inferred list. */
  public Values newValues(Values values) {
    return Values.of(
        given,
        each -> each.isNew(values.get(each.name())) ? values.get(each.name()) : Value.UNKNOWN);
  }

  /** A solution whose numbers are multiples of their steps. */
  public Values stepped(Values answer) {
    return Values.of(
        solution,
        each ->
            answer.get(each.name()) instanceof Value.Real real
                ? new Value.Real(each.checks().stepped(real.value()))
                : answer.get(each.name()));
  }

  /** Every attribute's name, the problem's first. */
  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  public boolean inSolution(Attribute attribute) {
    return solutionNames.contains(attribute.name());
  }

  /** The attribute with this name or column, in any letter case. */
  public Optional<Attribute> find(String spelling) {
    Attribute named = byName.get(spelling);
    return Optional.ofNullable(named != null ? named : bySpelling.get(Spelling.fold(spelling)));
  }

  /** The name of that attribute; empty if there is none. */
  public String nameOf(String spelling) {
    return find(spelling).map(Attribute::name).orElse("");
  }

  /** Like {@link #find}, but refuses an unknown name with a suggestion. */
  public Attribute require(String spelling) {
    return find(spelling)
        .orElseThrow(
            () ->
                new InputException(
                    "no attribute "
                        + Spelling.quote(spelling)
                        + "."
                        + Spelling.suggest(spelling, names())));
  }

  /**
   * The values or items that an attribute lists; none for one of another type, or of no such name.
   */
  public List<String> listed(String attribute) {
    return find(attribute)
        .flatMap(found -> found.type().listed())
        .map(Symbols::names)
        .orElse(List.of());
  }

  /**
   * The given attributes that one rests on: itself or, if it is virtual, all that its formula
   * reads.
   */
  public Stream<Attribute> inputsOf(Attribute attribute) {
    Formula formula = attribute.formula();
    return formula == null
        ? Stream.of(attribute)
        : formula.inputs().stream().map(this::require).flatMap(this::inputsOf);
  }

  /** The problem with its virtual attributes computed. */
  public Values derive(Values values) {
    if (virtual.isEmpty()) {
      return values;
    }
    Map<String, Value> all = new HashMap<>(values.known());
    for (Attribute attribute : virtual) {
      Value result =
          requireNonNull(attribute.formula())
              .evaluate(name -> all.getOrDefault(name, Value.UNKNOWN));
      all.put(attribute.name(), result);
    }
    return Values.of(problem, all);
  }

  /**
   * A stored case as this vocabulary sees it. Values of attributes that it lacks are left out.
   *
   * @throws InputException if a value is not one of its attribute's
   */
  public Case fit(Case stored) {
    Case fitted = stored.with(fit(stored, given), fit(stored, solution));
    return stored.provenance().basis().isEmpty()
        ? fitted
        : fitted.from(
            stored.provenance().mapping(basis -> fit(stored.with(Values.NONE, basis), solution)));
  }

  /** The same; empty if it has a value that this vocabulary has since lost. */
  public Optional<Case> fitting(Case old) {
    try {
      return Optional.of(fit(old));
    } catch (InputException outdated) {
      return Optional.empty();
    }
  }

  /** A case with some values changed. Values of attributes that this vocabulary lacks are kept. */
  public Case edit(Case stored, Map<String, Value> changes) {
    Map<String, Value> inProblem = new LinkedHashMap<>();
    Map<String, Value> inSolution = new LinkedHashMap<>();
    changes.forEach(
        (name, value) -> {
          inProblem.put(name, solutionNames.contains(name) ? Value.UNKNOWN : value);
          inSolution.put(name, solutionNames.contains(name) ? value : Value.UNKNOWN);
        });
    return stored.with(stored.problem().with(inProblem), stored.solution().with(inSolution));
  }

  private Values fit(Case stored, List<Attribute> part) {
    return Values.of(
        part,
        attribute -> {
          try {
            return attribute.type().fit(stored.get(attribute.name()));
          } catch (InputException e) {
            throw new InputException(
                "domain.yaml no longer fits stored case %s: %s: %s Put back the type or the value, or use \"precedent vocabulary rename-value\"; the case is unchanged."
                    .formatted(Spelling.quote(stored.id()), attribute.name(), e.getMessage()),
                e);
          }
        });
  }
}
