package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.Webhooks;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.access.Webhook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "webhook",
    description = "Add, list and remove the addresses to which servers send events.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      WebhookCommand.Add.class,
      WebhookCommand.Listing.class,
      WebhookCommand.Remove.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent webhook add heart engine https://engine.example/hooks --type review."})
public final class WebhookCommand {
  @Command(
      name = "add",
      description = "Add one, for the events from now on.",
      footer = "  precedent webhook add heart engine https://engine.example/hooks")
  static final class Add extends ServiceCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "Its name.")
    String name;

    @Parameters(index = "2", paramLabel = "URL", description = "Where the events go.")
    String url;

    @Option(
        names = "--type",
        paramLabel = "START",
        description =
            "Only the types that begin so; decision. and review. unless given. May be repeated.")
    List<String> types = new ArrayList<>();

    @Override
    void run(Service service) {
      Webhooks.Added added = service.webhooks().add(name, url, types, login());
      print(
          added,
          terminal ->
              terminal.commands(
                  "Its deliveries are signed with this secret. It is shown this once:",
                  List.of(added.secret())));
    }
  }

  @Command(
      name = "list",
      description = "List them, and how their deliveries stand.",
      footer = "  precedent webhook list heart")
  static final class Listing extends ServiceCommand {
    @Override
    void run(Service service) {
      List<Webhook> webhooks = service.webhooks().list();
      TextTable table = new TextTable("Name", "Address", "Types", "Up to event", "Failing");
      for (Webhook each : webhooks) {
        table.row(
            each.name(),
            each.url(),
            String.join(" ", each.types()),
            "" + each.delivered(),
            each.failures() == 0 ? "" : each.failures() + " times: " + each.error());
      }
      print(webhooks, terminal -> terminal.tableOr(table, "There is no webhook."));
    }
  }

  @Command(
      name = "remove",
      description = "Remove one.",
      footer = "  precedent webhook remove heart engine")
  static final class Remove extends ServiceCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "Its name.")
    String name;

    @Override
    void run(Service service) {
      service.webhooks().remove(name, login());
      print(
          Map.of("name", name), terminal -> terminal.line("The webhook " + name + " is removed."));
    }
  }
}
