package dev.precedent.cli;

import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.Terminal;
import dev.precedent.formats.TypedValue;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.words.Spelling;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that works on one domain, and prints for people or as JSON. */
@Command(footerHeading = "%nExamples:%n", sortOptions = false)
public abstract class DomainCommand implements Callable<Integer> {
  @Spec protected CommandSpec spec;

  @Parameters(index = "0", paramLabel = "DIR", description = "The domain's folder.")
  protected Path folder;

  @Option(names = "--json", description = "Print JSON.", order = 99)
  protected boolean json;

  /** Who runs the command, for the audit log. */
  public static String login() {
    return System.getProperty("user.name", "");
  }

  public PrintWriter out() {
    return spec.commandLine().getOut();
  }

  public void print(Object document, Consumer<Terminal> forPeople) {
    out().print(text(document, forPeople));
  }

  String text(Object document, Consumer<Terminal> forPeople) {
    if (json) {
      return Json.write(document) + "\n";
    }
    StringWriter text = new StringWriter();
    forPeople.accept(new Terminal(new PrintWriter(text)));
    return text.toString();
  }

  /** A command on this domain, as the user could paste it. */
  public String commandLine(String command, String rest) {
    return ("precedent " + command + " " + Advice.argument(folder.toString()) + " " + rest).strip();
  }

  /**
   * The values of attributes among the arguments, where a picture or a trace may be a file's name.
   */
  static Map<String, TypedValue> typed(List<String> arguments) {
    Map<String, TypedValue> values = new LinkedHashMap<>();
    assignments(arguments).forEach((name, text) -> values.put(name, new TypedValue(text)));
    return values;
  }

  /** Splits NAME=VALUE arguments. */
  static Map<String, String> assignments(List<String> arguments) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      if (equals < 1) {
        throw new InputException(
            Spelling.quote(argument)
                + " is not of the form NAME=VALUE. Put quotes around one that has a space.");
      } else if (values.put(argument.substring(0, equals), argument.substring(equals + 1))
          != null) {
        throw new InputException(argument.substring(0, equals) + " is given twice.");
      }
    }
    return values;
  }
}
