package dev.precedent.formats.xlsx;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.CellRangeAddress;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/**
 * What must be known of a sheet before its rows are read, and which POI's stream of cells leaves
 * out.
 */
final class SheetOutline extends DefaultHandler {
  final List<CellRangeAddress> merged = new ArrayList<>();
  final BitSet hiddenRows = new BitSet();

  private int row;
  private boolean textual;
  private boolean formula;
  private boolean inValue;
  private final StringBuilder value = new StringBuilder();
  private boolean unsaved;
  private boolean zeros;
  private boolean results;

  /**
   * Whether a formula has no saved result. Some programs save 0 for each, and ask Excel to compute
   * them.
   */
  boolean lacksResults(boolean computesOnOpening) {
    return unsaved || (computesOnOpening && zeros && !results);
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    switch (name) {
      case "row" -> {
        row =
            attributes.getValue("r") == null ? row + 1 : Integer.parseInt(attributes.getValue("r"));
        hiddenRows.set(
            Math.min(row, SpreadsheetVersion.EXCEL2007.getMaxRows() + 1),
            XlsxFile.isSet(attributes, "hidden"));
      }
      case "c" -> {
        textual = List.of("str", "inlineStr").contains(String.valueOf(attributes.getValue("t")));
        formula = false;
        value.setLength(0);
      }
      case "f" -> formula = true;
      case "v" -> inValue = formula;
      case "mergeCell" -> merged.add(CellRangeAddress.valueOf(attributes.getValue("ref")));
      default -> {}
    }
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (inValue) {
      value.append(text, start, length);
    }
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    inValue = false;
    if (formula && name.equals("c")) {
      boolean zero = value.toString().equals("0");
      unsaved |= value.isEmpty() && !textual;
      zeros |= zero;
      results |= !zero;
    }
  }
}
