package dev.precedent.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a completion script for bash and zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(precedent completion)")
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  @Override
  public void run() {
    CommandLine root = spec.root().commandLine();
    Main.COMMANDS.stream()
        .filter(command -> command != CompletionCommand.class)
        .forEach(root::addSubcommand);
    root.getOut().print(AutoComplete.bash(root.getCommandName(), root) + "\n");
  }
}
