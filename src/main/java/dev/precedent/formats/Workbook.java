package dev.precedent.formats;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** An xlsx file, read as a stream so that its size in memory is that of its texts. */
final class Workbook {
  private Workbook() {}

  /** Takes the named sheet, or else the only one with the most expected columns. */
  static Sheet open(Source source, ReadOptions options, Predicate<String> expected) {
    Map<String, Heading> headings = new LinkedHashMap<>();
    visit(
        source,
        (name, grid) -> Heading.find(grid, expected).ifPresent(found -> headings.put(name, found)));
    int most =
        headings.values().stream()
            .mapToInt(Heading::hits)
            .max()
            .orElseThrow(() -> source.fault("the file is empty."));
    String wanted = options.sheet();
    List<String> fitting =
        headings.keySet().stream()
            .filter(
                name ->
                    wanted != null
                        ? Spelling.fold(name).equals(Spelling.fold(wanted))
                        : requireNonNull(headings.get(name)).hits() == most)
            .toList();
    if (fitting.isEmpty()) {
      throw source.fault(
          "no sheet "
              + Spelling.quote(String.valueOf(wanted))
              + " with cells in it."
              + Spelling.suggest(String.valueOf(wanted), headings.keySet()));
    } else if (fitting.size() > 1 && most > 0) {
      throw source
          .fault("the cases could be in any of the sheets " + Spelling.list(fitting) + ".")
          .advising(Remedy.Action.SHEET);
    }
    String chosen = fitting.get(0);
    Grid grid =
        visitor ->
            visit(
                source,
                (name, sheet) -> {
                  if (name.equals(chosen)) {
                    sheet.scan(visitor);
                  }
                });
    return new GridSheet(source, grid, requireNonNull(headings.get(chosen)), Sheet.Notation.TYPED);
  }

  private static void visit(Source source, BiConsumer<String, Grid> sheets) {
    OPCPackage archive = null;
    try (InputStream in = source.stream()) {
      Optional<File> file = source.onDisk();
      archive =
          file.isPresent() ? OPCPackage.open(file.get(), PackageAccess.READ) : OPCPackage.open(in);
      XSSFReader reader = new XSSFReader(archive);
      var styles = reader.getStylesTable();
      var strings = new ReadOnlySharedStringsTable(archive, false);
      XSSFReader.SheetIterator iterator = reader.getSheetIterator();
      while (iterator.hasNext()) {
        try (InputStream xml = iterator.next()) {
          sheets.accept(
              iterator.getSheetName(),
              visitor -> parse(source, xml, new Rows(visitor).handler(styles, strings)));
        }
      }
    } catch (IOException
        | SAXException
        | OpenXML4JException
        | OpenXML4JRuntimeException
        | POIXMLException
        | IllegalArgumentException e) {
      throw unreadable(source, e);
    } finally {
      if (archive != null) {
        archive.revert();
      }
    }
  }

  private static void parse(Source source, InputStream xml, XSSFSheetXMLHandler handler) {
    try {
      XMLReader parser = XMLHelper.newXMLReader();
      parser.setContentHandler(handler);
      parser.parse(new InputSource(xml));
    } catch (Enough expected) {
      // The visitor has seen all that it wants.
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw unreadable(source, e);
    }
  }

  private static InputException unreadable(Source source, Exception cause) {
    return source.fault(
        "not a readable xlsx file: "
            + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }

  /** The only way to stop a SAX parser. */
  private static final class Enough extends RuntimeException {}

  private static final class Rows implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final Predicate<Row> visitor;
    private final List<String> cells = new ArrayList<>();
    private final Map<Integer, Row.Trait> traits = new HashMap<>();
    private final Unrounded formatter = new Unrounded();

    Rows(Predicate<Row> visitor) {
      this.visitor = visitor;
    }

    XSSFSheetXMLHandler handler(Styles styles, SharedStrings strings) {
      return new XSSFSheetXMLHandler(styles, strings, this, formatter, false);
    }

    @Override
    public void startRow(int index) {
      cells.clear();
      traits.clear();
    }

    @Override
    public void cell(
        @Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
      int column = reference == null ? cells.size() : new CellReference(reference).getCol();
      while (cells.size() < column) {
        cells.add("");
      }
      if (formatter.gaveHours) {
        traits.put(cells.size(), Row.Trait.HOURS);
        formatter.gaveHours = false;
      }
      cells.add(
          FormulaGuard.remove(Spelling.clean(Objects.toString(value, "").replace("ERROR:#", "#"))));
    }

    @Override
    public void endRow(int index) {
      if (!visitor.test(new Row(index + 1L, List.copyOf(cells), "", Map.copyOf(traits)))) {
        throw new Enough();
      }
    }
  }

  /** Gives a cell's number itself rather than its rounded display, and a date in ISO 8601. */
  private static final class Unrounded extends DataFormatter {
    /** Whether the cell that is being read is an elapsed time. */
    boolean gaveHours;

    @Override
    public String formatRawCellContents(double value, int format, String pattern) {
      if (pattern.matches("[#0.,]+ ?%.*")) {
        // As the sheet shows it, and as its CSV would have it.
        return Numbers.unambiguous(BigDecimal.valueOf(value).movePointRight(2).doubleValue()) + "%";
      } else if (pattern.matches("(?i)\\[h+].*")) {
        gaveHours = true;
        return Numbers.unambiguous(Math.round(value * 86_400) / 3600.0);
      } else if (DateUtil.isADateFormat(format, pattern) && DateUtil.isValidExcelDate(value)) {
        LocalDateTime time = DateUtil.getLocalDateTime(value, false, true);
        return (value < 1 ? time.toLocalTime() : value % 1 == 0 ? time.toLocalDate() : time)
            .toString();
      }
      // A format of zeros keeps those of a code, such as 01234.
      return pattern.matches("00+")
          ? super.formatRawCellContents(value, format, pattern)
          : Numbers.unambiguous(value);
    }
  }
}
