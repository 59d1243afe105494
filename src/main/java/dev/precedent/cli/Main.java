package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cli.authoring.CheckCommand;
import dev.precedent.cli.authoring.FactsCommand;
import dev.precedent.cli.authoring.ImpactCommand;
import dev.precedent.cli.authoring.KnowledgeCommand;
import dev.precedent.cli.authoring.ScenarioCommand;
import dev.precedent.cli.authoring.TestCommand;
import dev.precedent.cli.hosting.AddressCommand;
import dev.precedent.cli.hosting.AuditCommand;
import dev.precedent.cli.hosting.CopyCommand;
import dev.precedent.cli.hosting.EraseCommand;
import dev.precedent.cli.hosting.JobsCommand;
import dev.precedent.cli.hosting.PublishCommand;
import dev.precedent.cli.hosting.PullCommand;
import dev.precedent.cli.hosting.RetentionCommand;
import dev.precedent.cli.hosting.ServeCommand;
import dev.precedent.cli.hosting.TokenCommand;
import dev.precedent.cli.hosting.WebhookCommand;
import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.oversight.BlindCommand;
import dev.precedent.cli.oversight.MonitorCommand;
import dev.precedent.cli.oversight.RenewCommand;
import dev.precedent.cli.oversight.ReportCommand;
import dev.precedent.cli.oversight.RunsCommand;
import dev.precedent.model.Json;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.RuleException;
import dev.precedent.model.StoreException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code precedent} command. */
@Command(
    name = "precedent",
    description = "Answers a new problem from past cases, adapted by rules.",
    versionProvider = Main.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  precedent init heart --from heart.csv --solution diagnosis",
      "  precedent solve heart age=63 sex=male cp=asympt thalach=108",
      "  precedent solve --help",
      "",
      "Exit status: 0 done; 1 a check, a test, a rule or the store failed; 2 bad usage or input."
    })
public final class Main {
  public static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          ImportCommand.class,
          ExportCommand.class,
          RetrieveCommand.class,
          CompareCommand.class,
          SolveCommand.class,
          AskCommand.class,
          ReviewCommand.class,
          MessageCommand.class,
          ResumeCommand.class,
          ConfirmCommand.class,
          SupersedeCommand.class,
          ExplainCommand.class,
          DecisionsCommand.class,
          SubjectCommand.class,
          CheckCommand.class,
          FactsCommand.class,
          TestCommand.class,
          ScenarioCommand.class,
          ImpactCommand.class,
          KnowledgeCommand.class,
          LearnCommand.class,
          EvaluateCommand.class,
          MonitorCommand.class,
          RenewCommand.class,
          BlindCommand.class,
          RunsCommand.class,
          ReportCommand.class,
          CasesCommand.class,
          HealthCommand.class,
          MaintainCommand.class,
          CondenseCommand.class,
          UndoCommand.class,
          VocabularyCommand.class,
          BayesCommand.class,
          NovelCommand.class,
          ConceptsCommand.class,
          ServeCommand.class,
          PublishCommand.class,
          PullCommand.class,
          TokenCommand.class,
          WebhookCommand.class,
          AddressCommand.class,
          AuditCommand.class,
          ReplayCommand.class,
          EraseCommand.class,
          RetentionCommand.class,
          JobsCommand.class,
          CopyCommand.To.class,
          CopyCommand.From.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  boolean debug;

  private Main() {}

  public static void main(String[] args) {
    // The libraries' logs repeat what a fault's message says better.
    System.setProperty(
        "org.slf4j.simpleLogger.defaultLogLevel",
        List.of(args).contains("--debug") ? "info" : "off");
    PrintWriter out =
        new PrintWriter(
            new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    // What a rule prints must not break a JSON document.
    System.setOut(System.err);
    System.exit(run(out, err, args));
  }

  /** Runs one command, and gives its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    Main main = new Main();
    Failures failures =
        new Failures(out, err, List.of(args).contains("--json"), List.of(args).contains("--debug"));
    CommandLine line = new CommandLine(main);
    addCommands(line, args.length == 0 ? "" : args[0]);
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(Math.max(60, Math.min(Terminal.width(), 100)))
        .setParameterExceptionHandler((e, given) -> failures.report(usage(e), BAD_INPUT, e))
        .setExecutionExceptionHandler((e, command, parsed) -> failures.report(e));
    int status;
    try {
      status = line.execute(args);
    } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
      status = failures.report(e);
    }
    if (out.checkError()) {
      return failures.report("the output could not be written in full.", FAILED, null);
    }
    return status;
  }

  /** Reading a command's annotations takes time, so only the one that is asked for is added. */
  private static void addCommands(CommandLine line, String first) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command.getAnnotation(Command.class).name().equals(first))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
  }

  private static String usage(ParameterException e) {
    String hint =
        e instanceof UnmatchedArgumentException unmatched && !unmatched.getSuggestions().isEmpty()
            ? "\nDid you mean " + unmatched.getSuggestions().get(0) + "?"
            : "";
    return e.getMessage()
        + hint
        + "\nSee: "
        + e.getCommandLine().getCommandSpec().qualifiedName()
        + " --help";
  }

  /** Turns a failure into a message and an exit status. */
  private record Failures(PrintWriter out, PrintWriter err, boolean json, boolean debug) {
    int report(Throwable e) {
      if (e instanceof PrecedentException || e instanceof InvalidPathException) {
        boolean failed = e instanceof RuleException || e instanceof StoreException;
        return report(Advice.of(e), failed ? FAILED : BAD_INPUT, e);
      } else if (e instanceof OutOfMemoryError) {
        return report("out of memory. Give Java more, as in JAVA_OPTS=-Xmx8g.", FAILED, e);
      }
      return report("unexpected failure: " + e + ". Add --debug for details.", FAILED, e);
    }

    int report(String message, int status, @Nullable Throwable cause) {
      if (json) {
        out.println(Json.write(Map.of("error", message)));
      }
      out.flush();
      message.lines().map(Terminal::printable).forEach(err::println);
      if (debug && cause != null) {
        cause.printStackTrace(err);
      }
      return status;
    }
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "precedent "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
