package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.model.history.Restoration;
import dev.precedent.model.words.Spelling;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies a domain's whole store, while servers go on using it. */
public abstract class CopyCommand extends ServiceCommand {
  void report(Map<String, Long> rows) {
    print(rows, terminal -> terminal.line(copied(rows)));
  }

  private static String copied(Map<String, Long> rows) {
    return "Copied %s of cases, %s and %s."
        .formatted(
            Spelling.count(rows.getOrDefault("cases", 0L), "state"),
            Spelling.count(rows.getOrDefault("decisions", 0L), "decision"),
            Spelling.count(rows.getOrDefault("events", 0L), "event"));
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
      report(service.copyTo(target));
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
        Restoration done = service.replaceFrom(source);
        print(
            done,
            terminal -> {
              terminal.line(
                  copied(done.rows()) + " What the store held before is in " + done.aside() + ".");
              if (done.erasuresUndone() > 0) {
                terminal.paragraph(
                    "This has undone "
                        + Spelling.count(done.erasuresUndone(), "erasure")
                        + ". The store does not remember what it erased, so erase that again from"
                        + " your own records.");
              }
            });
      } else {
        report(service.copyFrom(source));
      }
    }
  }
}
