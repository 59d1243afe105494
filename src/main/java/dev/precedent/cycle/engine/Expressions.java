package dev.precedent.cycle.engine;

import static java.util.stream.Collectors.joining;

import dev.precedent.cycle.bpmn.Code;
import dev.precedent.cycle.bpmn.GroupPlaces;
import dev.precedent.cycle.bpmn.ProcessFaults;
import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import dev.precedent.rules.GroupPlace;
import dev.precedent.rules.dmn.FeelExpression;
import dev.precedent.rules.drools.CodeOutline;
import dev.precedent.rules.drools.Constants;
import dev.precedent.rules.drools.RuleBase;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mvel2.MVEL;
import org.mvel2.ParserConfiguration;
import org.mvel2.ParserContext;

/** The conditions, scripts and other code of one process, checked and compiled. */
public final class Expressions {
  /** What the completion condition of a repeated review can read besides. */
  static final List<String> COUNTS =
      List.of(
          "nrOfInstances",
          "nrOfCompletedInstances",
          "nrOfActiveInstances",
          "numberOfInstances",
          "numberOfCompletedInstances",
          "numberOfActiveInstances");

  private static final Pattern ASSIGNMENT =
      Pattern.compile("([\\p{L}\\d_.]+)\\s*(?:[-+*/]?=(?!=)|\\+\\+|--)");
  private static final Pattern EDIT =
      Pattern.compile(
          "\\b(problem|solution)\\s*(?:\\.\\s*(?:set\\w+\\s*\\(|[\\p{L}\\d_]+\\s*(?:[-+*/]?=(?!=)|\\+\\+|--|\\.\\s*(?:add|addAll|remove|clear)\\s*\\())|\\)\\s*\\{)");
  private static final Pattern OUTWARD =
      Pattern.compile(
          "\\bnew\\b(?!\\s+(java\\.util\\.)?ArrayList\\b)|(?<![\\w$])(?<!(problem|solution)\\.)(?!(Math|String|Double|Integer|Boolean|List|Local\\w+)\\b)\\p{Lu}\\w*\\s*\\.\\s*\\w+\\s*[(.]|\\.\\s*(getClass|now)\\b");

  private final ProcessModel process;
  private final RuleBase rules;
  private final Map<String, Object> constants;
  private final Map<String, Class<?>> types;
  private final Map<Code, Function<Map<String, Object>, @Nullable Object>> compiled =
      new HashMap<>();
  private final Set<Code> outward = new HashSet<>();
  private final ProcessFaults faults;
  private final boolean own;

  /** The variables are those that the process's tasks give, with their types. */
  public Expressions(
      ProcessModel process,
      Knowledge knowledge,
      RuleBase rules,
      Map<String, Class<?>> variables,
      FaultCollector mistakes) {
    this.process = process;
    this.rules = rules;
    own = !knowledge.isBuiltIn(process.path);
    faults = process.faults(mistakes);
    constants = knowledge.authored().rules().constants();
    types = new TreeMap<>(variables);
    constants.forEach((name, value) -> types.putIfAbsent(name, Constants.typeOf(value)));
    process
        .flows()
        .forEach(flow -> flow.condition().ifPresent(code -> expression(code, Map.of(), true)));
    for (Step step : process.steps()) {
      if (step.work() instanceof Work.Script script) {
        script(step, script.code());
      } else if (step.work() instanceof Work.Delay delay) {
        expression(delay.when(), Map.of(), false);
      } else if (step.work() instanceof Work.Review review) {
        review(review);
      }
    }
  }

  /** A value; some more variables may be given. */
  @Nullable Object value(Code code, ProcessRun run, Map<String, Object> more) {
    if (code.language() == Code.Language.TEXT) {
      return code.text();
    }
    Map<String, Object> variables = run.tasks.variables();
    constants.forEach(variables::putIfAbsent);
    variables.putAll(more);
    return execute(code, variables);
  }

  boolean holds(Code code, ProcessRun run, Map<String, Object> more) {
    Object result = value(code, run, more);
    // In FEEL, a comparison with an unknown value is null.
    if (result instanceof Boolean || (result == null && code.language() == Code.Language.FEEL)) {
      return Objects.equals(result, true);
    }
    throw process.failure(
        code.line(),
        "the condition "
            + Spelling.quote(code.text())
            + " gave "
            + result
            + ", not true or false.");
  }

  /** Runs a script. One that reaches out of the decision runs only where that is real. */
  void run(Step step, Code code, ProcessRun run) {
    if (outward.contains(code) && !run.isLive()) {
      return;
    }
    Facts facts = run.tasks.facts();
    Map<String, Object> variables = run.tasks.variables();
    constants.forEach(variables::putIfAbsent);
    try {
      facts.act(
          step.name(),
          process.path,
          step.id(),
          actions -> {
            variables.putAll(facts.editable());
            var unused = execute(code, variables);
          });
    } catch (InputException e) {
      throw process.failure(
          code.line(), "the script " + Spelling.quote(step.id()) + " " + e.getMessage());
    }
  }

  private @Nullable Object execute(Code code, Map<String, Object> variables) {
    try {
      return compiled.getOrDefault(code, any -> false).apply(variables);
    } catch (RuntimeException e) {
      throw process.failure(code.line(), Spelling.quote(code.text()) + " failed: " + firstLine(e));
    }
  }

  private void review(Work.Review review) {
    Map<String, Class<?>> item = new HashMap<>();
    review
        .repeat()
        .ifPresent(
            repeat -> {
              expression(repeat.over(), Map.of(), false);
              repeat
                  .until()
                  .ifPresent(
                      until ->
                          expression(
                              until,
                              COUNTS.stream()
                                  .collect(Collectors.toMap(name -> name, name -> Integer.class)),
                              true));
              item.put(repeat.item(), Object.class);
            });
    review.groups().forEach(group -> expression(group, item, false));
  }

  private void expression(Code code, Map<String, Class<?>> more, boolean condition) {
    String masked = CodeOutline.mask(code.text());
    if (code.language() == Code.Language.MVEL
        && (ASSIGNMENT.matcher(masked).find() || EDIT.matcher(masked).find())) {
      faults.add(code.line(), Spelling.quote(code.text()) + " changes a value. Compare with ==.");
    } else if (code.language() != Code.Language.TEXT) {
      compile(code, more, condition);
    }
  }

  private void script(Step step, Code code) {
    String masked = CodeOutline.mask(code.text());
    List<String> assigned =
        ASSIGNMENT.matcher(masked).results().map(found -> found.group(1)).toList();
    Set<String> edited =
        EDIT.matcher(masked).results().map(found -> found.group(1)).collect(Collectors.toSet());
    boolean reachesOut = OUTWARD.matcher(masked).find();
    String why = "";
    if (assigned.stream().anyMatch(types::containsKey)
        || (!assigned.isEmpty() && edited.isEmpty() && !reachesOut)) {
      why =
          "assigns to %s, which no later step would see. A script can set attributes, as in solution.NAME = VALUE; rules set the status."
              .formatted(
                  assigned.stream().filter(types::containsKey).findFirst().orElse(assigned.get(0)));
    } else if (reachesOut && !edited.isEmpty()) {
      why =
          "both sets a value and reaches outside the decision, which a replay could not repeat."
              + " Make it a task of your own.";
    } else if (!edited.isEmpty() && GroupPlaces.isSettled(process, step)) {
      why = "sets a value, but " + GroupPlace.SETTLED;
    } else if (edited.contains("solution") && GroupPlaces.precedesVote(process, step)) {
      why = "sets the solution before the vote replaces it. Move it after \"combine\".";
    } else if (edited.isEmpty() && !reachesOut) {
      faults.warn(code.line(), "the script " + Spelling.quote(step.id()) + " changes nothing.");
    }
    if (!why.isEmpty()) {
      faults.add(code.line(), "the script " + Spelling.quote(step.id()) + " " + why);
    }
    if (reachesOut) {
      outward.add(code);
    }
    compile(code, Map.of(), false);
  }

  private void compile(Code code, Map<String, Class<?>> more, boolean condition) {
    Map<String, Class<?>> readable = new TreeMap<>(types);
    readable.putAll(more);
    readable.remove("");
    boolean feel = code.language() == Code.Language.FEEL;
    try {
      compiled.put(
          code,
          feel
              ? new FeelExpression(code.text(), readable.keySet())::evaluate
              : mvel(code, readable, condition));
    } catch (RuntimeException e) {
      faults.add(
          code.line(),
          "%s does not compile: %s It can read %s."
              .formatted(
                  Spelling.quote(code.text()), firstLine(e), String.join(", ", readable.keySet())));
      return;
    }
    if (own) {
      rules.check(
          feel ? code.text().replaceAll("(?<![<>!])=", "==") : code.text(),
          ProcessVariables.WORDS,
          message -> faults.at(code.line(), (condition ? "the condition " : "the code ") + message),
          faults.mistakes());
    }
  }

  private Function<Map<String, Object>, @Nullable Object> mvel(
      Code code, Map<String, Class<?>> readable, boolean condition) {
    ParserConfiguration configuration = new ParserConfiguration();
    configuration.setClassLoader(rules.problemClass().getClassLoader());
    configuration.addImport(LocalDate.class);
    ParserContext context = new ParserContext(configuration);
    context.setStrongTyping(true);
    readable.forEach(context::addInput);
    Serializable expression = MVEL.compileExpression(code.text(), context);
    Class<?> result = readable.get(code.text());
    if (condition && result != null && result != Boolean.class) {
      faults.add(
          code.line(),
          "the condition "
              + Spelling.quote(code.text())
              + " is not true or false. Compare it with a value.");
    }
    return variables -> MVEL.executeExpression(expression, variables);
  }

  private static String firstLine(RuntimeException e) {
    return String.valueOf(e.getMessage())
        .lines()
        .limit(2)
        .filter(line -> !line.startsWith("[Near"))
        .collect(joining(" "));
  }
}
