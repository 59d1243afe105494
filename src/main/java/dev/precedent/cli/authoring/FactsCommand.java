package dev.precedent.cli.authoring;

import static java.util.stream.Collectors.joining;

import dev.precedent.Authoring;
import dev.precedent.cli.DomainCommand;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.explanation.FactType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
    name = "facts",
    description = "Show the facts that this domain's rules can match and insert.",
    footer = {"  precedent facts pumps"})
public final class FactsCommand extends DomainCommand {
  @Override
  public Integer call() {
    List<FactType> facts = Authoring.in(folder).facts();
    print(Map.of("facts", facts), terminal -> show(facts, terminal));
    return 0;
  }

  private static void show(List<FactType> facts, Terminal terminal) {
    for (FactType fact : facts.stream().filter(each -> each.inserts().isEmpty()).toList()) {
      terminal.paragraph(fact.name() + ", in " + String.join(", ", fact.groups()));
      int names = fact.fields().stream().mapToInt(field -> field.name().length()).max().orElse(0);
      int types = fact.fields().stream().mapToInt(field -> field.type().length()).max().orElse(0);
      for (FactType.Field field : fact.fields()) {
        terminal.hanging(
            ("  %-" + names + "s  %-" + types + "s  ").formatted(field.name(), field.type()),
            described(field));
      }
    }
    facts.stream()
        .filter(each -> !each.inserts().isEmpty())
        .collect(
            Collectors.groupingBy(
                FactType::groups,
                LinkedHashMap::new,
                Collectors.flatMapping(each -> each.inserts().stream(), Collectors.toList())))
        .forEach(
            (groups, inserts) ->
                terminal.list("To insert, in " + String.join(", ", groups) + ":", inserts));
    terminal.paragraph(
        "An attribute that is unknown is null. A condition reads a field by its name, and a"
            + " consequence by its getter.");
  }

  private static String described(FactType.Field field) {
    String values =
        field.values().stream()
            .map(value -> '"' + value + '"')
            .collect(joining(field.ordered() ? " < " : ", "));
    return Stream.of(values, field.range(), field.unit())
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }
}
