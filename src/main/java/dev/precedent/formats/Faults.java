package dev.precedent.formats;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects what is wrong with a file, so that one message can list it all. */
public final class Faults {
  private static final int LISTED = 20;

  private final String file;
  private final List<String> listed = new ArrayList<>();
  private final Set<Remedy> remedies = new LinkedHashSet<>();
  private long count;

  public Faults(String file) {
    this.file = file;
  }

  public void add(String fault) {
    if (++count <= LISTED) {
      listed.add(file + ": " + fault);
    }
  }

  public void advise(Remedy.Action action) {
    remedies.add(new Remedy(action));
  }

  public void advise(Collection<Remedy> more) {
    remedies.addAll(more);
  }

  public List<Remedy> remedies() {
    return List.copyOf(remedies);
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /**
   * Refuses the file if it has a fault; each piece of advice that is not empty gets a last line.
   */
  public void throwIfAny(String... advice) {
    if (count > 0) {
      Stream<String> more =
          Stream.of(
              count > LISTED
                  ? "... and " + Spelling.count(count - LISTED, "more fault") + "."
                  : "");
      throw new InputException(
              Stream.of(listed.stream(), more, Stream.of(advice))
                  .flatMap(lines -> lines)
                  .filter(line -> !line.isEmpty())
                  .collect(joining("\n")))
          .advising(remedies);
    }
  }
}
