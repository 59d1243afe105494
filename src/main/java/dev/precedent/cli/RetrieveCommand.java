package dev.precedent.cli;

import static java.util.stream.Collectors.joining;

import dev.precedent.Found;
import dev.precedent.Reasoner;
import dev.precedent.Retriever;
import dev.precedent.Search;
import dev.precedent.cli.output.PrecedentsPrinter;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.Precedent;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "retrieve",
    description = "Find the cases most like a problem. No rule runs, and nothing is stored.",
    footer = {
      "  precedent retrieve heart age=63 sex=male -k 3",
      "  precedent retrieve heart age=63 chol=250 --where 'ca > 0 and sex = male' --weight age=3",
      "  precedent retrieve heart --queries new.csv --json"
    })
final class RetrieveCommand extends ProblemCommand {
  @Option(
      names = "-k",
      paramLabel = "N",
      description = "How many cases; the domain's k unless given.")
  @Nullable Integer k;

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "Only cases that meet this; repeat it for several.")
  List<String> conditions = new ArrayList<>();

  @Option(
      names = "--min-similarity",
      paramLabel = "S",
      description = "Only cases that are at least this similar.")
  double least;

  @Option(
      names = "--diversity",
      paramLabel = "D",
      description = "From 0 to 1: prefer cases that are unlike each other.")
  double diversity;

  @Option(
      names = "--scan",
      description = "Score every case, rather than use the index. The result is the same.")
  boolean scan;

  @Option(
      names = "--approximate",
      description = "Look only among the nearest vectors or concepts. It may miss a case.")
  boolean approximate;

  @Mixin SearchFlags comparing;

  @Override
  Answerer answerer(Reasoner reasoner) {
    String where =
        conditions.size() == 1
            ? conditions.get(0)
            : conditions.stream().map(each -> "(" + each + ")").collect(joining(" and "));
    Search given = comparing.search();
    Retriever retriever =
        reasoner.retriever(
            new Search(
                k,
                where,
                least,
                given.weights(),
                given.perspective(),
                diversity,
                scan,
                approximate));
    return (problem, row) -> {
      Found found = retriever.find(problem);
      return text(
          found,
          terminal -> {
            show(found.precedents(), row, terminal);
            if (found.approximate()) {
              terminal.line(
                  approximate
                      ? "Approximate: only the nearest vectors or concepts were searched."
                      : "Approximate: a case with constraints may have a better point than was"
                          + " found.");
            }
          });
    };
  }

  @Override
  boolean changesNothing() {
    return true;
  }

  private static void show(List<Precedent> precedents, Optional<String> row, Terminal terminal) {
    if (precedents.isEmpty()) {
      terminal.line(row.map(place -> place + ": ").orElse("") + "No case was found.");
    } else if (row.isPresent()) {
      terminal.line(
          row.get()
              + ": "
              + precedents.stream()
                  .map(p -> p.id() + " (" + Texts.score(p.similarity()) + ")")
                  .collect(joining(", ")));
    } else {
      PrecedentsPrinter.show(precedents, List.of(), terminal);
    }
  }
}
