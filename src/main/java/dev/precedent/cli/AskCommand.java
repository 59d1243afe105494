package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Conversation;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.DecisionPrinter;
import dev.precedent.cli.output.Terminal;
import dev.precedent.formats.TypedValue;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ask",
    description = "Answer a problem in a dialogue, one question at a time, and store the decision.",
    footer = {"  precedent ask heart", "  precedent ask heart age=63 --until 0.95"})
final class AskCommand extends OpenCommand {
  private static final String STOP = ".";

  @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "What is known already.")
  List<String> values = new ArrayList<>();

  @Option(
      names = "--until",
      paramLabel = "CONFIDENCE",
      description = "Stop at this confidence, from 0 to 1; ${DEFAULT-VALUE} unless given.")
  double sure = Conversation.SURE;

  @Option(names = "--dry-run", description = "Store nothing.")
  boolean dryRun;

  @Mixin ContextFlag context;

  @Override
  public void run(Reasoner opened) {
    Reasoner reasoner = context.of(opened);
    Conversation conversation = reasoner.converse(typed(values), sure);
    // With --json the output is one document, so the dialogue goes to standard error.
    PrintWriter dialogue = json ? spec.commandLine().getErr() : out();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    dialogue.println("An empty line skips a question, and a full stop ends the dialogue.");
    while (conversation.next().isPresent()
        && ask(conversation, reasoner.domain().vocabulary(), in, dialogue)) {
      Decision decision = conversation.decision();
      if (decision.solution() != null) {
        dialogue.println(
            Terminal.printable(
                "  So far: "
                    + Texts.values(decision.solution())
                    + " ("
                    + Numbers.percent(decision.confidence())
                    + ")"));
      }
    }
    dialogue.println();
    boolean stored = !dryRun && !conversation.decision().problem().isEmpty();
    Decision decision = stored ? reasoner.solve(conversation.problem()) : conversation.decision();
    print(
        decision,
        terminal ->
            new DecisionPrinter(reasoner.domain().vocabulary(), terminal)
                .showNew(decision, stored, this::commandLine));
  }

  /** Asks the next question until it has an answer or is skipped, and tells whether to go on. */
  private static boolean ask(
      Conversation conversation, Vocabulary vocabulary, BufferedReader in, PrintWriter dialogue) {
    Attribute attribute = vocabulary.require(conversation.next().orElseThrow().attribute());
    while (true) {
      dialogue.print(
          Terminal.printable(attribute.name() + " (" + attribute.describeValues() + ")? "));
      dialogue.flush();
      try {
        String line = requireNonNullElse(in.readLine(), STOP).strip();
        if (!Terminal.isInteractive()) {
          dialogue.println(Terminal.printable(line));
        }
        if (!line.equals(STOP)) {
          conversation.answer(attribute.name(), new TypedValue(line));
          if (!conversation.decision().problem().get(attribute.name()).isKnown()
              && conversation.decision().given().get(attribute.name()).isKnown()) {
            dialogue.println("  That value is new, so the answer does without it and is reviewed.");
          }
        }
        return !line.equals(STOP);
      } catch (InputException e) {
        dialogue.println("  " + Terminal.printable(String.valueOf(e.getMessage())));
      } catch (IOException e) {
        throw InputException.of("standard input", e);
      }
    }
  }
}
