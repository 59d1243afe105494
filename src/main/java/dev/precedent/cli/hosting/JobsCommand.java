package dev.precedent.cli.hosting;

import dev.precedent.Job;
import dev.precedent.Service;
import dev.precedent.cli.output.TextTable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "jobs",
    description = "List the long work that servers run, or cancel some.",
    footerHeading = "%nExamples:%n",
    footer = {"  precedent jobs heart", "  precedent jobs heart --cancel ID"})
public final class JobsCommand extends ServiceCommand {
  @Option(names = "--cancel", paramLabel = "ID", description = "Ask this job to stop.")
  @Nullable String cancel;

  @Override
  void run(Service service) {
    if (cancel != null) {
      Job job = service.jobs().cancel(cancel, login());
      print(
          job,
          terminal ->
              terminal.line(
                  job.running()
                      ? "The job is asked to stop."
                      : "The job has ended already: " + job.status() + "."));
      return;
    }
    List<Job> jobs = service.jobs().list();
    TextTable table = new TextTable("Id", "Kind", "Status", "Detail");
    jobs.forEach(job -> table.row(job.id(), job.kind(), job.status(), detail(job)));
    print(jobs, terminal -> terminal.tableOr(table, "No job has run."));
  }

  private static String detail(Job job) {
    if (!job.running()) {
      return job.error();
    }
    return job.task()
        + (job.done() > 0 ? ": " + job.done() : "")
        + (job.done() > 0 && job.total() > 0 ? " of " + job.total() : "");
  }
}
