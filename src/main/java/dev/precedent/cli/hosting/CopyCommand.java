package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Timestamps;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies a domain's whole store, while servers go on using it. */
public abstract class CopyCommand extends ServiceCommand {
  void report(Map<String, Long> rows, String more) {
    print(
        rows,
        terminal ->
            terminal.line(
                "Copied %s of cases, %s and %s."
                        .formatted(
                            Spelling.count(rows.getOrDefault("cases", 0L), "state"),
                            Spelling.count(rows.getOrDefault("decisions", 0L), "decision"),
                            Spelling.count(rows.getOrDefault("events", 0L), "event"))
                    + more));
  }

  @Command(
      name = "copy",
      aliases = "backup",
      description = "Copy the domain's store into an empty one: a new file, or another database.",
      footer = {
        "  precedent backup heart heart-backup.db",
        "  precedent copy heart 'jdbc:postgresql://db.example/precedent?user=app'"
      })
  public static final class To extends CopyCommand {
    @Parameters(index = "1", paramLabel = "FILE|URL", description = "A SQLite file, or a JDBC URL.")
    String target;

    @Override
    void run(Service service) {
      report(service.copyTo(target), "");
    }
  }

  @Command(
      name = "restore",
      description = "Fill the domain's store from a backup or another database.",
      footer = {"  precedent restore heart heart-backup.db"})
  public static final class From extends CopyCommand {
    @Parameters(index = "1", paramLabel = "FILE|URL", description = "A SQLite file, or a JDBC URL.")
    String source;

    @Option(
        names = "--replace",
        description = "Replace a store that is not empty, after backing it up into the folder.")
    boolean replace;

    @Override
    void run(Service service) {
      if (replace) {
        Path aside = folder.resolve("replaced-" + Timestamps.now().replace(":", "") + ".db");
        report(
            service.replaceFrom(source, aside), " What the store held before is in " + aside + ".");
      } else {
        report(service.copyFrom(source), "");
      }
    }
  }
}
