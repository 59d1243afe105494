package dev.precedent.cli;

import dev.precedent.Bayes;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.BatchPrinter;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.maintenance.Batch;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "bayes",
    description = "Infer in a Bayesian network, write that of the cases, and take its proposals.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      BayesCommand.Infer.class,
      BayesCommand.Show.class,
      BayesCommand.Fill.class,
      BayesCommand.Propose.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  precedent bayes infer asia.bif --of lung smoke=yes",
      "  precedent bayes fill soybean"
    })
final class BayesCommand {
  @Command(
      name = "infer",
      description = "Give one variable's probabilities, given some others.",
      footerHeading = "%nExamples:%n",
      footer = "  precedent bayes infer asia.bif --of lung smoke=yes xray=yes")
  static final class Infer implements Callable<Integer> {
    @Spec CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FILE.bif", description = "The network.")
    Path file;

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "The evidence.")
    List<String> evidence = new ArrayList<>();

    @Option(
        names = "--of",
        required = true,
        paramLabel = "NAME",
        description = "The variable to ask about.")
    String asked;

    @Option(
        names = "--seed",
        paramLabel = "N",
        description = "For a network that needs sampling; ${DEFAULT-VALUE} unless given.")
    long seed = 1;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    public Integer call() {
      Network.Posterior posterior =
          Bif.read(
                  file.toString(), KnowledgeFiles.text(file.toString(), KnowledgeFiles.bytes(file)))
              .posterior(asked, DomainCommand.assignments(evidence), seed);
      if (!posterior.exact()) {
        spec.commandLine()
            .getErr()
            .println(
                "The network is too dense for exact inference. This is an estimate from "
                    + Spelling.count(Network.SAMPLES, "sample")
                    + ".");
      }
      if (json) {
        spec.commandLine().getOut().println(Json.write(posterior.probabilities()));
      } else {
        TextTable table = new TextTable(asked, "Probability").alignRight(1);
        posterior
            .probabilities()
            .forEach((state, chance) -> table.row(state, Numbers.rounded(chance)));
        new Terminal(spec.commandLine().getOut()).table(table);
      }
      return 0;
    }
  }

  @Command(
      name = "export",
      description = "Print the network of the cases as BIF; with --json, its edges too.",
      footer = "  precedent bayes export soybean > soybean.bif")
  static final class Show extends OpenCommand {
    @Override
    public void run(Reasoner reasoner) {
      Bayes.Described network = reasoner.bayes().described();
      out().print(json ? Json.write(network) + "\n" : network.bif());
    }
  }

  @Command(
      name = "fill",
      description =
          "Fill in the cases' unknown values where the network is sure. Each is marked as"
              + " inferred.",
      footer = {
        "  precedent bayes fill soybean",
        "  precedent bayes fill soybean --least 0.95 --apply"
      })
  static final class Fill extends OpenCommand {
    @Option(
        names = "--least",
        paramLabel = "P",
        description = "The least probability of a value; ${DEFAULT-VALUE} unless given.")
    double least = Bayes.SURE;

    @Option(names = "--apply", description = "Store the values, as one batch that undo takes back.")
    boolean apply;

    @Override
    public void run(Reasoner reasoner) {
      Batch batch =
          reasoner.bayes().fill(least, apply ? Maintenance.Mode.APPLY : Maintenance.Mode.PREVIEW);
      print(
          batch,
          terminal ->
              BatchPrinter.show(batch, terminal, this::commandLine, "To store this, add --apply."));
    }
  }

  @Command(
      name = "propose",
      description =
          "List likely cases that the base lacks. Those that you accept are marked as artificial.",
      footer = {
        "  precedent bayes propose soybean",
        "  precedent bayes propose soybean --accept 1,4"
      })
  static final class Propose extends OpenCommand {
    @Option(
        names = "--count",
        paramLabel = "N",
        description = "How many; ${DEFAULT-VALUE} unless given.")
    int count = 5;

    @Option(
        names = "--accept",
        paramLabel = "N",
        split = ",",
        description = "Add the cases with these numbers.")
    List<Integer> accepted = new ArrayList<>();

    @Override
    public void run(Reasoner reasoner) {
      if (accepted.isEmpty()) {
        List<Case> cases = reasoner.bayes().propose(count);
        print(cases, terminal -> show(cases, reasoner.domain().vocabulary(), terminal));
      } else {
        Batch batch = reasoner.bayes().accept(accepted);
        print(batch, terminal -> BatchPrinter.show(batch, terminal, this::commandLine, ""));
      }
    }

    private void show(List<Case> cases, Vocabulary vocabulary, Terminal terminal) {
      if (cases.isEmpty()) {
        terminal.line("The base has a case like each that was drawn.");
        return;
      }
      TextTable table =
          new TextTable(
                  Stream.concat(
                          Stream.of("Artificial case"),
                          IntStream.rangeClosed(1, cases.size()).mapToObj(Integer::toString))
                      .toList())
              .repeating(1);
      Stream.concat(vocabulary.solution().stream(), vocabulary.given().stream())
          .map(Attribute::name)
          .filter(name -> cases.get(0).get(name).isKnown())
          .forEach(
              name ->
                  table.row(
                      Stream.concat(
                              Stream.of(name),
                              cases.stream().map(each -> Texts.value(each.get(name))))
                          .toList()));
      terminal.table(table);
      terminal.commands(
          "Nothing was stored. To add those that an expert finds right:",
          List.of(commandLine("bayes propose", "--accept 1,2")));
    }
  }
}
