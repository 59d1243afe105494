package dev.precedent.cli;

import dev.precedent.Search;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that change how one query compares. */
final class SearchFlags {
  @Option(
      names = "--weight",
      paramLabel = "NAME=W",
      order = 20,
      description = "Another weight for an attribute or a group.")
  List<String> weights = new ArrayList<>();

  @Option(
      names = "--perspective",
      paramLabel = "GROUP",
      split = ",",
      order = 21,
      description = "Compare only these groups.")
  List<String> perspective = new ArrayList<>();

  Search search() {
    Map<String, Double> numbers = new HashMap<>();
    DomainCommand.assignments(weights)
        .forEach(
            (name, text) -> {
              Numbers.Readings readings = Numbers.read(text);
              if (!readings.isNumber()) {
                throw new InputException(
                    "the weight of "
                        + name
                        + " must be a number, not "
                        + Spelling.quote(text)
                        + ".");
              }
              numbers.put(name, readings.under(Numbers.Mark.POINT));
            });
    return Search.DEFAULT.weighing(numbers).from(perspective.toArray(String[]::new));
  }
}
