package dev.precedent.cli;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.BatchPrinter;
import dev.precedent.maintenance.Batch;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that makes one change through the maintenance process. */
abstract class ChangeCommand extends OpenCommand {
  @Option(names = "--dry-run", description = "Store nothing.")
  boolean dryRun;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the case's history.")
  String reason = "";

  abstract Change change();

  @Override
  public final void run(Reasoner reasoner) {
    Batch batch =
        reasoner
            .maintenance()
            .change(
                List.of(change().because(new Note("", reason).reason())),
                dryRun ? Maintenance.Mode.PREVIEW : Maintenance.Mode.APPLY);
    if (!batch.refused().isEmpty()) {
      throw new InputException("refused: " + batch.refused().get(0).reason());
    }
    print(
        batch,
        terminal -> BatchPrinter.show(batch, terminal, this::commandLine, "This was a dry run."));
  }

  private static Map.Entry<String, String> assignment(String argument) {
    return assignments(List.of(argument)).entrySet().iterator().next();
  }

  abstract static class OnCase extends ChangeCommand {
    @Parameters(index = "1", paramLabel = "CASE", description = "The case's id.")
    String id;
  }

  abstract static class OnValue extends OnCase {
    @Parameters(
        index = "2",
        paramLabel = "NAME=VALUE",
        description = "The attribute, and its new value.")
    String value;
  }

  abstract static class OnPair extends OnCase {
    @Parameters(
        index = "2",
        paramLabel = "OTHER",
        description = "Another case with the same solution.")
    String other;
  }

  @Command(
      name = "add",
      description = "Add a case.",
      footer = "  precedent cases add pumps flow=120 fluid=oil seal=single")
  static final class Add extends ChangeCommand {
    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "NAME=VALUE",
        description = "Its problem and its solution.")
    List<String> values = new ArrayList<>();

    @Option(
        names = "--constraint",
        paramLabel = "CONDITION",
        description = "What ties its regions together; repeat it for several.")
    List<String> constraints = new ArrayList<>();

    @Override
    Change change() {
      return new Change.Add(typed(values), constraints);
    }
  }

  @Command(
      name = "generalize",
      description = "Make an attribute \"any\", or a wider region or a taxonomy's ancestor.",
      footer = {
        "  precedent cases generalize pumps case-17 fluid",
        "  precedent cases generalize pumps case-17 flow=100..200"
      })
  static final class Generalize extends OnCase {
    @Parameters(index = "2", paramLabel = "NAME[=WIDER]", description = "The attribute.")
    String attribute;

    @Override
    Change change() {
      Map.Entry<String, String> given =
          assignment(attribute.contains("=") ? attribute : attribute + "=*");
      return new Change.Generalize(id, given.getKey(), given.getValue());
    }
  }

  @Command(
      name = "specialize",
      description = "Narrow an attribute that is a region, or unknown.",
      footer = "  precedent cases specialize pumps case-17 'fluid=oil|water'")
  static final class Specialize extends OnValue {
    @Override
    Change change() {
      return new Change.Specialize(id, assignment(value).getKey(), assignment(value).getValue());
    }
  }

  @Command(
      name = "modify",
      description = "Give an attribute another value, unless that makes a conflict.",
      footer = "  precedent cases modify pumps case-17 flow=130")
  static final class Modify extends OnValue {
    @Override
    Change change() {
      return new Change.Modify(id, assignment(value).getKey(), assignment(value).getValue());
    }
  }

  @Command(
      name = "alter",
      description = "Make one attribute \"any\", and specialize another.",
      footer = "  precedent cases alter pumps case-17 fluid wear=high")
  static final class Alter extends OnCase {
    @Parameters(index = "2", paramLabel = "NAME", description = "The attribute to generalize.")
    String attribute;

    @Parameters(index = "3", paramLabel = "NAME=VALUE", description = "The one to specialize.")
    String value;

    @Override
    Change change() {
      return new Change.Alter(
          id, attribute, assignment(value).getKey(), assignment(value).getValue());
    }
  }

  @Command(
      name = "cross",
      description = "Merge two cases into one that keeps what they share.",
      footer = "  precedent cases cross pumps case-17 case-41")
  static final class Cross extends OnPair {
    @Override
    Change change() {
      return new Change.Cross(id, other);
    }
  }

  @Command(
      name = "join",
      description = "Merge two cases into one with the values of both.",
      footer = "  precedent cases join pumps case-17 case-41")
  static final class Join extends OnPair {
    @Override
    Change change() {
      return new Change.Join(id, other);
    }
  }
}
