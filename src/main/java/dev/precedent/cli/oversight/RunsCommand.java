package dev.precedent.cli.oversight;

import dev.precedent.Reasoner;
import dev.precedent.cli.OpenCommand;
import dev.precedent.cli.output.TextTable;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "runs",
    description = "List the learning runs that later ones can follow, or take in another domain's.",
    footer = {
      "  precedent runs heart",
      "  precedent runs heart --json > runs.json",
      "  precedent runs pumps --add runs.json"
    })
public final class RunsCommand extends OpenCommand {
  @Option(
      names = "--add",
      paramLabel = "FILE",
      description = "Take in the runs that this command printed with --json for another domain.")
  @Nullable Path file;

  @Override
  public void run(Reasoner reasoner) {
    if (file != null) {
      int added =
          reasoner
              .renewals()
              .addRuns(
                  LearningRun.parse(
                      KnowledgeFiles.text(file.toString(), KnowledgeFiles.bytes(file))));
      print(
          Map.of("added", added),
          terminal -> terminal.line("Added " + Spelling.count(added, "run") + "."));
      return;
    }
    List<LearningRun> runs = reasoner.renewals().runs();
    TextTable table =
        new TextTable(
                "Run", "Cases", "Attributes", "Similarity", "Embedding", "Score before", "After")
            .alignRight(1, 2, 5, 6);
    runs.forEach(
        each ->
            table.row(
                each.label(),
                "" + each.profile().cases(),
                "" + each.profile().attributes(),
                each.design().similarity(),
                each.design().embedding(),
                Numbers.rounded(each.before()),
                Numbers.rounded(each.after())));
    print(
        runs,
        terminal ->
            terminal.tableOr(
                table, "No run of learn is stored yet. The quick learning of init is none."));
  }
}
