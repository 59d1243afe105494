package dev.precedent.server;

import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.StoreException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One line of JSON for each thing that an operator should know. No value of a case or a problem
 * reaches it.
 */
record Log(PrintWriter out) {
  private static final int FRAMES = 6;

  void info(String event, Map<String, ?> fields) {
    write("info", event, fields);
  }

  void write(String level, String event, Map<String, ?> fields) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("at", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    line.put("level", level);
    line.put("event", event);
    line.putAll(new TreeMap<>(fields));
    out.print(Json.write(line) + "\n");
    out.flush();
  }

  /**
   * A failure's kind and place. Only the store's message is safe: any other may quote what it met.
   */
  static Map<String, Object> traces(Throwable failure) {
    if (failure instanceof StoreException) {
      return Map.of("failure", "store", "cause", String.valueOf(failure.getMessage()));
    } else if (failure instanceof PrecedentException known && !known.faults().isEmpty()) {
      return Map.of(
          "failure",
          "knowledge",
          "places",
          known.faults().stream().map(fault -> fault.file() + ":" + fault.line()).toList());
    } else if (failure instanceof InputException refused
        && refused.kind() == InputException.Kind.OUTDATED) {
      return Map.of("failure", "the stored cases do not fit the published version");
    }
    return Map.of(
        "failure",
        failure.getClass().getName(),
        "places",
        Stream.of(failure.getStackTrace()).limit(FRAMES).map(String::valueOf).toList());
  }
}
