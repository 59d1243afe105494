package dev.precedent.testing;

import dev.precedent.model.Graph;
import dev.precedent.model.Json;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes public data sets in the forms that users have: graphs as JSON, and pictures as files. */
public final class PublicContent {
  private PublicContent() {}

  /** A file with a molecule on each line. */
  public static Path molecules(Path mutag, Path folder) throws IOException {
    Map<String, List<String>> parts = new HashMap<>();
    for (String part :
        List.of("A", "edge_labels", "graph_indicator", "graph_labels", "node_labels")) {
      parts.put(part, Files.readAllLines(mutag.resolve("MUTAG_" + part + ".txt")));
    }
    List<String> owners = parts.get("graph_indicator");
    List<Graph.Edge> bonds =
        IntStream.range(0, parts.get("A").size())
            .mapToObj(
                i ->
                    new Graph.Edge(
                        parts.get("A").get(i).replaceAll(",.*", ""),
                        parts.get("A").get(i).replaceAll(".* ", ""),
                        parts.get("edge_labels").get(i)))
            .toList();
    List<String> lines = new ArrayList<>();
    for (String label : parts.get("graph_labels")) {
      String number = Integer.toString(lines.size() + 1);
      Map<String, String> atoms =
          IntStream.rangeClosed(owners.indexOf(number), owners.lastIndexOf(number))
              .boxed()
              .collect(
                  Collectors.toMap(i -> Integer.toString(i + 1), parts.get("node_labels")::get));
      lines.add(
          Json.write(
              Map.of(
                  "mutagenic",
                  label.equals("1"),
                  "molecule",
                  new Graph(
                      atoms,
                      bonds.stream().filter(bond -> atoms.containsKey(bond.from())).toList(),
                      false))));
    }
    return Files.write(folder.resolve("molecules.jsonl"), lines);
  }

  /** A table that names a PNG file in each row. */
  public static Path digits(Path table, Path folder) throws IOException {
    List<String> lines = new ArrayList<>(List.of("picture,digit"));
    for (String row : Files.readAllLines(table).stream().skip(1).toList()) {
      String name = lines.size() + ".png";
      double[] greys =
          Stream.of(row.split(",", -1))
              .limit(64)
              .mapToDouble(level -> Double.parseDouble(level) / 16)
              .toArray();
      Files.write(folder.resolve(name), Picture.of(new Raster(8, 8, greys)).bytes());
      lines.add(name + row.substring(row.lastIndexOf(',')));
    }
    return Files.write(folder.resolve("digits.csv"), lines);
  }
}
