package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.calls.Addresses;
import dev.precedent.cli.output.TextTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "address",
    description = "Set, list and remove the addresses that the process calls.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      AddressCommand.Setting.class,
      AddressCommand.Listing.class,
      AddressCommand.Remove.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent address set claims orders 'https://erp.example/orders/{serial}'"})
public final class AddressCommand {
  @Command(
      name = "set",
      description = "Set where one call goes.",
      footer = "  precedent address set claims orders 'https://erp.example/orders/{serial}'")
  static final class Setting extends ServiceCommand {
    @Parameters(
        index = "1",
        paramLabel = "CALL",
        description = "Its name, as under calls in domain.yaml.")
    String name;

    @Parameters(
        index = "2",
        paramLabel = "URL",
        description = "It gets a POST; or a GET, if it has an attribute in braces.")
    String url;

    @Option(
        names = "--header",
        paramLabel = "NAME=VALUE",
        description = "A header to send, such as Authorization. May be repeated.")
    Map<String, String> headers = new LinkedHashMap<>();

    @Override
    void run(Service service) {
      print(
          service.addresses().set(name, url, headers, login()),
          terminal -> terminal.line("The call " + name + " now goes to " + url));
    }
  }

  @Command(name = "list", description = "List them.", footer = "  precedent address list claims")
  static final class Listing extends ServiceCommand {
    @Override
    void run(Service service) {
      List<Addresses.Address> addresses = service.addresses().list();
      TextTable table = new TextTable("Call", "Address", "Headers");
      addresses.forEach(
          each -> table.row(each.name(), each.url(), String.join(", ", each.headers())));
      print(addresses, terminal -> terminal.tableOr(table, "No address is set."));
    }
  }

  @Command(
      name = "remove",
      description = "Remove one.",
      footer = "  precedent address remove claims orders")
  static final class Remove extends ServiceCommand {
    @Parameters(index = "1", paramLabel = "CALL", description = "Its name.")
    String name;

    @Override
    void run(Service service) {
      service.addresses().remove(name, login());
      print(
          Map.of("name", name),
          terminal -> terminal.line("The address of " + name + " is removed."));
    }
  }
}
