package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.store.Store;
import dev.precedent.workspace.DomainFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Prints the tables of docs/diagnosis/monitoring.md, for the parts and sets whose names a pattern
 * finds.
 */
public final class Monitoring {
  private Monitoring() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    for (String name :
        Accuracy.CLASSES.stream().filter(each -> wanted.test("alarms " + each)).toList()) {
      AlarmDelays.print(name);
    }
    if (wanted.test("weather")) {
      WeatherYears.print();
    }
    if (wanted.test("runs")) {
      FollowedRuns.print();
    }
    if (wanted.test("scale")) {
      scale();
    }
  }

  /**
   * 2,000 real decisions, half of them with an outcome, are copied in the store and spread over two
   * years.
   */
  private static void scale() throws IOException, SQLException {
    try (Scratch scratch = new Scratch()) {
      Reasoner.init(
          scratch.path, InitOptions.of(Path.of("../shared/data/heart-c/heart-c.csv"), "diagnosis"));
      DomainFiles.deleteLearned(scratch.path);
      try (Reasoner reasoner = Reasoner.open(scratch.path);
          Connection store =
              DriverManager.getConnection("jdbc:sqlite:" + scratch.path.resolve(Store.FILE));
          Statement sql = store.createStatement()) {
        List<Case> cases = reasoner.cases().list(0, Integer.MAX_VALUE);
        for (int i = 0; i < 2_000; i++) {
          Case asked = cases.get(i % cases.size());
          Decision made = reasoner.solve(asked.problem().known());
          if (i % 2 == 0) {
            reasoner.confirm(made.id(), asked.solution().known());
          }
        }
        int copies = 1;
        for (int size : List.of(100_000, 1_000_000)) {
          for (; copies * 2_000 < size; copies++) {
            sql.execute(
                "INSERT INTO decisions (number, id, status, knowledge, body, day, judged, promise) SELECT number + %1$d, id || '-%1$d', status, knowledge, body, DATE('2025-01-01', '+' || (%1$d / 2000 * 37 %% 730) || ' days'), judged + %1$d, promise FROM decisions WHERE number <= 2000"
                    .formatted(copies * 2_000));
          }
          double[] seconds = new double[9];
          for (int i = 0; i < seconds.length; i++) {
            long start = System.nanoTime();
            var unused = reasoner.monitor(MonitorOptions.ALL);
            seconds[i] = (System.nanoTime() - start) / 1e9;
          }
          Patterns.print("| %,d decisions | %.2f s |", size, StatUtils.percentile(seconds, 50));
        }
      }
    }
  }
}
