package dev.precedent.cli;

import static java.util.stream.Collectors.joining;

import dev.precedent.Reasoner;
import dev.precedent.model.Precedent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retrieve",
    description = "Find the cases most like a problem. No rule runs, and nothing is stored.",
    footer = {
      "  precedent retrieve heart age=63 sex=male -k 3",
      "  precedent retrieve heart --queries new.csv --json"
    })
final class RetrieveCommand extends ProblemCommand {
  @Option(
      names = "-k",
      paramLabel = "N",
      description = "How many cases; the domain's k unless given.")
  @Nullable Integer k;

  @Option(names = "--scan", description = "Use the reference scan, which scores every case.")
  boolean scan;

  @Override
  void answer(Reasoner reasoner, Map<String, ?> problem, Optional<String> row) {
    List<Precedent> precedents = reasoner.retrieve(problem, k != null ? k : reasoner.domain().k());
    print(
        Map.of("precedents", precedents),
        terminal -> {
          if (row.isPresent()) {
            terminal.line(
                row.get()
                    + ": "
                    + precedents.stream()
                        .map(p -> p.id() + " (" + Texts.score(p.similarity()) + ")")
                        .collect(joining(", ")));
          } else if (precedents.isEmpty()) {
            terminal.line("No case is stored yet.");
          } else {
            PrecedentsView.show(precedents, terminal);
          }
        });
  }
}
