package dev.precedent.rules.dmn;

import dev.precedent.model.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kie.dmn.api.feel.runtime.events.FEELEvent;
import org.kie.dmn.feel.FEEL;
import org.kie.dmn.feel.lang.CompiledExpression;
import org.kie.dmn.feel.lang.CompilerContext;
import org.kie.dmn.feel.lang.impl.FEELBuilder;
import org.kie.dmn.feel.lang.types.BuiltInType;

/** An expression of a process in FEEL, as Camunda 8 writes them all. */
public final class FeelExpression {
  private final FEEL feel = FEELBuilder.builder().build();
  private final CompiledExpression compiled;

  /**
   * Compiles an expression that may read some variables.
   *
   * @throws InputException if it is faulty
   */
  public FeelExpression(String code, Collection<String> variables) {
    List<String> errors = new ArrayList<>();
    CompilerContext context = feel.newCompilerContext();
    variables.forEach(name -> context.addInputVariableType(name, BuiltInType.UNKNOWN));
    context
        .getListeners()
        .add(
            event -> {
              if (event.getSeverity() == FEELEvent.Severity.ERROR) {
                errors.add(event.getMessage());
              }
            });
    compiled = feel.compile(code, context);
    if (!errors.isEmpty()) {
      throw new InputException(errors.get(0) + ".");
    }
  }

  public @Nullable Object evaluate(Map<String, Object> variables) {
    return feel.evaluate(compiled, variables);
  }
}
