package dev.precedent.cli.hosting;

import dev.precedent.Housekeeping;
import dev.precedent.Service;
import dev.precedent.model.words.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retention",
    description =
        "Show or set for how many days decisions, events and replies are kept; 0 is for ever.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  precedent retention heart --decisions 730 --replies 7",
      "  precedent retention heart --expire"
    })
public final class RetentionCommand extends ServiceCommand {
  @Option(
      names = "--decisions",
      paramLabel = "DAYS",
      description = "For those that no case came from, and that wait for nobody.")
  @Nullable Integer decisions;

  @Option(names = "--events", paramLabel = "DAYS", description = "For the audit log and the feed.")
  @Nullable Integer events;

  @Option(
      names = "--replies",
      paramLabel = "DAYS",
      description = "For the first answers to idempotency keys.")
  @Nullable Integer replies;

  @Option(names = "--expire", description = "Delete what is due now, as a server does by itself.")
  boolean expire;

  /** What is printed as JSON. */
  record Report(Housekeeping.Periods days, Housekeeping.Expired expired) {}

  @Override
  void run(Service service) {
    Housekeeping housekeeping = service.housekeeping();
    Housekeeping.Periods old = housekeeping.periods();
    Housekeeping.Periods periods = old.with(decisions, events, replies);
    if (!periods.equals(old)) {
      housekeeping.keep(periods, login());
    }
    Housekeeping.Expired expired =
        expire ? housekeeping.expire() : new Housekeeping.Expired(0, 0, 0);
    print(
        new Report(periods, expired),
        terminal -> {
          terminal.line(
              "Decisions are kept %s, events %s, and replies %s."
                  .formatted(
                      period(periods.decisions()),
                      period(periods.events()),
                      period(periods.replies())));
          if (expire) {
            terminal.line(
                "Deleted %s, %s and the replies to %s."
                    .formatted(
                        Spelling.count(expired.decisions(), "decision"),
                        Spelling.count(expired.events(), "event"),
                        Spelling.count(expired.replies(), "key")));
          }
        });
  }

  private static String period(int days) {
    return days == 0 ? "for ever" : "for " + Spelling.count(days, "day");
  }
}
