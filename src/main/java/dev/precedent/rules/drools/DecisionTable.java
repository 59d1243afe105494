package dev.precedent.rules.drools;

import dev.precedent.formats.RuleSheets;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.drools.decisiontable.parser.ActionType;
import org.drools.decisiontable.parser.DefaultRuleSheetListener;
import org.drools.template.model.DRLOutput;
import org.drools.template.model.Rule;

/** Has Drools turn one sheet into DRL, and keeps the way back from that to the sheet's rows. */
final class DecisionTable implements RuleFile.Origins {
  private static final Pattern RULE_COMMENT =
      Pattern.compile("//\\s*rule values at [A-Z]+(\\d+), header at [A-Z]+(\\d+)");
  private static final Pattern CELL = Pattern.compile("(?<=cell [A-Z]{1,3})\\d+");

  private final String path;
  private final String sheet;
  private final List<SheetRow> rows;

  /** By the line at which a rule's DRL begins, its row and its table's title among the rows. */
  private final NavigableMap<Integer, Source> sources = new TreeMap<>();

  private record Source(int row, int title) {}

  private DecisionTable(String path, String sheet, List<SheetRow> rows) {
    this.path = path;
    this.sheet = sheet;
    this.rows = rows;
  }

  /** One file for each sheet that holds a table. */
  static List<RuleFile> read(Knowledge knowledge, String path, FaultCollector mistakes) {
    Optional<RuleSheets.Csv> csv =
        Optional.of(path)
            .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".csv"))
            .map(name -> RuleSheets.csv(path, knowledge.text(path)));
    Map<String, List<SheetRow>> sheets =
        new LinkedHashMap<>(
            csv.map(read -> Map.of("", SheetRow.of(read.rows())))
                .orElseGet(() -> SheetRow.ofWorkbook(path, knowledge.content(path))));
    boolean several = sheets.size() > 1;
    sheets
        .values()
        .removeIf(all -> all.stream().allMatch(row -> SheetLayout.titleColumn(row).isEmpty()));
    if (sheets.isEmpty()) {
      mistakes.add(
          Fault.of(
              path,
              "the file holds no decision table. One begins with a cell such as \"RuleTable"
                  + " Seals\"."));
    }
    boolean decimalComma = csv.filter(read -> read.separator() != ',').isPresent();
    List<RuleFile> files = new ArrayList<>();
    sheets.forEach(
        (name, all) -> {
          String sheet = several ? name : "";
          CellSpelling spelling = new CellSpelling(knowledge.authored().vocabulary(), decimalComma);
          DecisionTable table =
              new DecisionTable(
                  path,
                  sheet,
                  SheetLayout.of(
                      all,
                      spelling,
                      (row, message) -> mistakes.add(at(path, sheet, row, message))));
          mistakes.attempt(table::toFile).ifPresent(files::add);
        });
    return files;
  }

  /** A culprit that the rule's row does not hold stands in the table's head, once for all rows. */
  @Override
  public Fault fault(int line, String culprit, String subject, String message) {
    Map.Entry<Integer, Source> found = sources.floorEntry(line);
    List<Integer> places =
        found == null
            ? IntStream.range(0, rows.size()).boxed().toList()
            : List.of(
                found.getValue().row,
                found.getValue().title + SheetLayout.CODE,
                found.getValue().title + SheetLayout.PATTERNS);
    String word = culprit.replace("\"", "");
    int place =
        Stream.concat(
                places.stream(),
                IntStream.range(0, found == null ? 0 : found.getValue().title).boxed())
            .filter(
                at ->
                    !word.isEmpty()
                        && CodeOutline.word(word).matcher(rows.get(at).toString()).find())
            .findFirst()
            .orElse(places.get(0));
    String who = place == places.get(0) || subject.isEmpty() ? subject : "the table";
    return at(place, (who + " " + message).strip());
  }

  private Fault at(int place, String message) {
    return at(path, sheet, rows.get(place), message);
  }

  private static Fault at(String path, String sheet, SheetRow row, String message) {
    return new Fault(
        path,
        row.number(),
        (sheet.isEmpty() ? "" : "in sheet " + Spelling.quote(sheet) + ", ") + message,
        row.toString());
  }

  private RuleFile toFile() {
    DefaultRuleSheetListener listener = new DefaultRuleSheetListener(false, true);
    DRLOutput out = new DRLOutput();
    int place = 0;
    try {
      for (; place < rows.size(); place++) {
        int row = place;
        if (row > 0 && SheetLayout.titleColumn(rows.get(row - 1)).isPresent()) {
          rows.get(row).cells().values().forEach(cell -> requireKind(cell.text()));
        }
        listener.newRow(row, 0);
        rows.get(row)
            .cells()
            .forEach((column, cell) -> listener.newCell(row, column, cell.text(), cell.merged()));
      }
      listener.finishSheet();
      var generated = listener.getRuleSet();
      generated
          .getRules()
          .removeIf(rule -> rule.getConditions().isEmpty() && rule.getConsequences().isEmpty());
      generated.getRules().forEach(this::nameByItsRow);
      generated.renderDRL(out);
    } catch (RuntimeException e) {
      String said =
          CELL.matcher(String.valueOf(e.getMessage()))
              .replaceAll(
                  cell ->
                      String.valueOf(
                          rows.get(Math.min(rows.size(), Integer.parseInt(cell.group())) - 1)
                              .number()));
      throw new RuleException(
          at(
              place % rows.size(),
              said
                  + " Under RuleTable come four rows: CONDITION or ACTION, the pattern, the code,"
                  + " and a label."));
    }
    RuleFile file = new RuleFile(path, out.getDRL(), false, this);
    RULE_COMMENT
        .matcher(file.drl)
        .results()
        .forEach(
            rule ->
                sources.put(
                    file.lineAt(rule.start()),
                    new Source(
                        Integer.parseInt(rule.group(1)) - 1, Integer.parseInt(rule.group(2)) - 1)));
    return file;
  }

  /** Drools takes any word for the kind that has its first letter. */
  private static void requireKind(String text) {
    List<String> kinds =
        Stream.of(ActionType.Code.values()).map(ActionType.Code::getColHeader).toList();
    if (text.length() > 1 && kinds.stream().noneMatch(text.toUpperCase(Locale.ROOT)::startsWith)) {
      throw new InputException(
          "no kind of column " + Spelling.quote(text) + "." + Spelling.suggest(text, kinds));
    }
  }

  /** Drools numbers a rule without a name by its place after the empty rows are gone. */
  private void nameByItsRow(Rule rule) {
    int place = rule.getSpreadsheetRowNumber();
    rule.setName(
        rule.getName()
            .replaceFirst("_" + place + "\"$", "_" + rows.get(place - 1).number() + "\""));
  }
}
