package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.Concept;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.concepts.Branch;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "concepts",
    description = "Show the hierarchy of concepts that the cases' problems form.",
    footer = {
      "  precedent concepts soybean",
      "  precedent concepts soybean 2.1 --depth 1",
      "  precedent concepts soybean --cut 20"
    })
public final class ConceptsCommand extends OpenCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PATH",
      description = "A concept, such as 2.1; the top unless given.")
  String path = "";

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "How many levels below it; ${DEFAULT-VALUE} unless given.")
  int depth = 2;

  @Option(
      names = "--cut",
      paramLabel = "N",
      description = "In place of the tree, up to N concepts that hold every case once.")
  @Nullable Integer cut;

  public static String described(Concept concept) {
    return Spelling.count(concept.cases(), "case")
        + " like "
        + concept.medoid()
        + (concept.telling().isEmpty() ? "" : ", with " + Texts.values(concept.telling()))
        + (concept.solution().isEmpty()
            ? ""
            : "; "
                + Numbers.percent(concept.purity())
                + " are "
                + Texts.values(concept.solution()));
  }

  @Override
  public void run(Reasoner reasoner) {
    if (cut != null) {
      List<Concept> parts = reasoner.concepts().cut(cut);
      print(parts, terminal -> parts.forEach(each -> terminal.hanging("- ", described(each))));
    } else {
      Branch top = reasoner.concepts().at(path, depth);
      print(
          top,
          terminal -> {
            show(top, "", terminal);
            terminal.paragraph("Prototype: " + Texts.values(top.prototype()));
          });
    }
  }

  private static void show(Branch branch, String indent, Terminal terminal) {
    terminal.hanging(
        indent + (branch.path().isEmpty() ? "All" : branch.path()) + "  ",
        described(branch.concept()));
    branch.children().forEach(child -> show(child, indent + "  ", terminal));
  }
}
