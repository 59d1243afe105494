package dev.precedent.knowledge;

import dev.precedent.model.Fault;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Gathers the faults of one reading of a domain, so that all can be reported at once. */
public final class FaultCollector {
  private static final Comparator<Fault> ORDER =
      Comparator.comparing(Fault::file).thenComparingInt(Fault::line);

  private final Set<Fault> problems = new LinkedHashSet<>();
  private final Set<Fault> warnings = new LinkedHashSet<>();
  private final List<String> echoes = new ArrayList<>();

  public void add(Fault fault) {
    if (echoes.stream().noneMatch(Spelling.fold(fault.message())::contains)) {
      problems.add(fault);
    }
  }

  public void warn(Fault fault) {
    warnings.add(fault);
  }

  /** Says that an attribute's own declaration is at fault, so that its uses are not blamed too. */
  public void excuse(String attribute) {
    echoes.add(Spelling.fold("no attribute " + Spelling.quote(attribute)));
  }

  /** Runs a step and keeps its faults. A failure that names no line is not ours to keep. */
  public <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (PrecedentException e) {
      if (e.faults().isEmpty()) {
        throw e;
      }
      e.faults().forEach(this::add);
      return Optional.empty();
    }
  }

  /** What makes the knowledge unusable, by file and line. */
  public List<Fault> problems() {
    return problems.stream().sorted(ORDER).toList();
  }

  /** What may fail for some problems, by file and line. */
  public List<Fault> warnings() {
    return warnings.stream().sorted(ORDER).toList();
  }

  /** Throws all problems, if there are any. */
  public void refuse(Function<List<Fault>, PrecedentException> kind) {
    if (!problems.isEmpty()) {
      throw kind.apply(problems());
    }
  }
}
