package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.Tokens;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Role;
import dev.precedent.model.access.Expiry;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    description = "Make, list and revoke the tokens with which a server is called.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      TokenCommand.Create.class,
      TokenCommand.Listing.class,
      TokenCommand.Regroup.class,
      TokenCommand.Revoke.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent token create heart --name ward-3 --role caller"})
public final class TokenCommand {
  @Command(
      name = "create",
      description = "Make a token. It is shown this once.",
      footer = "  precedent token create heart --name ward-3 --role caller")
  static final class Create extends ServiceCommand {
    @Option(
        names = "--name",
        required = true,
        paramLabel = "NAME",
        description = "Who has it, for the audit log.")
    String name;

    @Option(
        names = "--role",
        required = true,
        paramLabel = "ROLE",
        description = "One of ${COMPLETION-CANDIDATES}.")
    Role role;

    @Option(
        names = "--group",
        paramLabel = "GROUP",
        split = ",",
        description = "A group whose reviews its holder may give. May be repeated.")
    List<String> groups = new ArrayList<>();

    @Option(
        names = "--expires",
        paramLabel = "WHEN",
        description = "When it ends, as in 90d, 12h or 2030-01-31; never unless given.")
    @Nullable String expires;

    @Override
    void run(Service service) {
      Tokens.Issued issued =
          service
              .tokens()
              .create(name, role, groups, login(), Optional.ofNullable(expires).map(Expiry::parse));
      String until = expires == null ? "" : ", until " + Texts.time(issued.expires()) + " UTC";
      print(
          issued,
          terminal ->
              terminal.commands(
                  "The token of " + name + ", as " + role + until + ". It is shown this once:",
                  List.of(issued.token())));
    }
  }

  @Command(name = "list", description = "List the tokens.", footer = "  precedent token list heart")
  static final class Listing extends ServiceCommand {
    @Override
    void run(Service service) {
      List<Token> tokens = service.tokens().list();
      TextTable table = new TextTable("Name", "Role", "Groups", "Made (UTC)", "Expires", "Ended");
      tokens.forEach(
          each ->
              table.row(
                  each.name(),
                  each.role().toString(),
                  String.join(", ", each.groups()),
                  Texts.time(each.created()),
                  Texts.time(each.expires()),
                  Texts.time(each.revoked())));
      print(tokens, terminal -> terminal.tableOr(table, "There is no token."));
    }
  }

  @Command(
      name = "groups",
      description = "Give a token's holder other groups.",
      footer = "  precedent token groups heart ward-3 cardiology")
  static final class Regroup extends ServiceCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The token's name.")
    String name;

    @Parameters(
        index = "2..*",
        paramLabel = "GROUP",
        description = "All the groups that they are now in.")
    List<String> groups = new ArrayList<>();

    @Override
    void run(Service service) {
      Token token = service.tokens().regroup(name, groups, login());
      print(
          token,
          terminal ->
              terminal.line(
                  name
                      + " is now in "
                      + (token.groups().isEmpty() ? "no group" : Spelling.list(token.groups()))
                      + "."));
    }
  }

  @Command(
      name = "revoke",
      description = "End a token, with its sessions and claims, on every node at once.",
      footer = "  precedent token revoke heart ward-3")
  static final class Revoke extends ServiceCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The token's name.")
    String name;

    @Override
    void run(Service service) {
      Tokens.Revoked revoked = service.tokens().revoke(name, login());
      print(
          revoked,
          terminal -> {
            terminal.line("The token of " + name + " is revoked.");
            revoked
                .alsoIn()
                .forEach(domain -> terminal.line("So is its copy in the domain " + domain + "."));
            revoked
                .notFound()
                .forEach(
                    domain ->
                        terminal.line(
                            "It has a copy in the domain "
                                + domain
                                + ", whose store is no longer beside this one. Revoke it there"
                                + " too."));
          });
    }
  }
}
