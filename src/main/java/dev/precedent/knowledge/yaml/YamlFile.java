package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * A YAML file that is read in spite of its faults. Each entry that is at fault is reported and left
 * out, and the rest is read again, so a reader needs no recovery of its own.
 */
public final class YamlFile {
  private static final int MOST_FAULTS = 100;

  private final String path;
  private final String text;
  private final Set<Node> dropped = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The entries that have lost a part. What they then lack is no fault of its own. */
  private final Set<Node> wounded = Collections.newSetFromMap(new IdentityHashMap<>());

  private @Nullable Yaml blamed;

  public YamlFile(String path, String text) {
    this.path = path;
    this.text = text.replace('\u00A0', ' ');
  }

  /** What a reader makes of the sound entries; empty if too little is left. */
  public <T> Optional<T> read(Function<Yaml, T> reader, FaultCollector mistakes) {
    return mistakes.attempt(this::root).flatMap(root -> salvage(root, reader, mistakes));
  }

  Yaml root() {
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(Limits.KNOWLEDGE_BYTES).build();
    try {
      // Composing recurses, so the depth is checked on the flat events first.
      int depth = 0;
      for (Event event : new Parse(settings).parseString(text)) {
        if (event instanceof CollectionEndEvent) {
          depth--;
        } else if (event instanceof CollectionStartEvent && ++depth > Limits.NESTING) {
          throw fault(line(event.getStartMark()), "nested more than " + Limits.NESTING + " deep.");
        }
      }
      Node root =
          new Compose(settings)
              .composeString(text)
              .orElseThrow(() -> fault(1, "the file is empty."));
      return new Yaml(this, null, root, "the file", line(root.getStartMark()));
    } catch (MarkedYamlEngineException e) {
      int start = line(e.getContextMark());
      int end = line(e.getProblemMark());
      String context =
          e.getContextMark().isPresent() && start != end
              ? " (" + e.getContext() + " from line " + start + ")"
              : "";
      throw fault(end, "not valid YAML: " + e.getProblem() + context + ".");
    } catch (YamlEngineException e) {
      throw fault(1, "not valid YAML: " + e.getMessage());
    }
  }

  boolean keeps(Node node) {
    return !dropped.contains(node);
  }

  InputException blame(Yaml place, String message) {
    blamed = place;
    return fault(place.line(), message);
  }

  static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private InputException fault(int line, String message) {
    return new InputException(List.of(Fault.in(path, text, line, message)));
  }

  private <T> Optional<T> salvage(Yaml root, Function<Yaml, T> reader, FaultCollector mistakes) {
    for (int round = 0; round < MOST_FAULTS; round++) {
      blamed = null;
      try {
        return Optional.of(reader.apply(root));
      } catch (InputException e) {
        Yaml place = blamed;
        if (place == null || e.faults().isEmpty()) {
          throw e;
        } else if (!wounded.contains(place.node())) {
          e.faults().forEach(mistakes::add);
        }
        Yaml parent = place.parent();
        if (parent == null) {
          break;
        }
        dropped.add(place.node());
        wounded.add(parent.node());
        // What the root lacks is its own fault, unless it was the root that lost it.
        for (Yaml above = parent.parent();
            above != null && above.parent() != null;
            above = above.parent()) {
          wounded.add(above.node());
        }
        if (path.equals(Domain.FILE) && List.of("problem", "solution").contains(parent.key())) {
          mistakes.excuse(place.key());
        }
      }
    }
    return Optional.empty();
  }
}
