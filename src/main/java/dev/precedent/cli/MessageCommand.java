package dev.precedent.cli;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "message",
    description = "Give a decision the message that its process waits for.",
    footer = "  precedent message heart k7m2x9qa4tbc 'lab result' chol=240")
final class MessageCommand extends DecisionCommand {
  @Parameters(index = "2", paramLabel = "MESSAGE", description = "Its name in the process.")
  String message;

  @Parameters(
      index = "3..*",
      paramLabel = "NAME=VALUE",
      description = "The findings that it brings.")
  List<String> values = new ArrayList<>();

  @Override
  public void run(Reasoner reasoner) {
    printState(
        reasoner,
        reasoner.as(Caller.named(login())).decisions().send(id(reasoner), message, typed(values)));
  }
}
