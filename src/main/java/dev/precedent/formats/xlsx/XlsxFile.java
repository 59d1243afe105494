package dev.precedent.formats.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.InputException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** An xlsx file, read as a stream so that its size in memory is that of its texts. */
public final class XlsxFile {
  private final String name;
  private final Optional<File> onDisk;
  private final byte[] held;

  /** Whether each sheet is hidden, in their order. */
  private final Map<String, Boolean> sheets = new LinkedHashMap<>();

  private final Map<String, SheetOutline> outlines = new HashMap<>();

  /** By sheet, the file with the results that its formulas lacked. */
  private final Map<String, XlsxFile> computed = new HashMap<>();

  private boolean from1904;
  private boolean computesOnOpening;

  private interface Reading {
    void with(XSSFReader reader, OPCPackage archive)
        throws IOException, SAXException, OpenXML4JException, ParserConfigurationException;
  }

  /** The bytes count only where it is not on disk. */
  public XlsxFile(String name, Optional<File> onDisk, byte[] held) {
    this.name = name;
    this.onDisk = onDisk;
    this.held = held;
    open((reader, archive) -> parse(reader.getWorkbookData(), new Settings()));
  }

  public List<String> sheets() {
    return List.copyOf(sheets.keySet());
  }

  public boolean isHidden(String sheet) {
    return sheets.getOrDefault(sheet, false);
  }

  /** Shows each row of a sheet to the visitor until it returns false. */
  public void scan(String sheet, Predicate<XlsxRow> visitor) {
    SheetOutline outline = outlines.computeIfAbsent(sheet, this::outline);
    (outline.lacksResults(computesOnOpening)
            ? computed.computeIfAbsent(sheet, this::compute)
            : this)
        .stream(sheet, outline, visitor);
  }

  private void stream(String sheet, SheetOutline outline, Predicate<XlsxRow> visitor) {
    NumberFormats formats = new NumberFormats(from1904);
    open(
        (reader, archive) ->
            parse(
                reader,
                sheet,
                new XSSFSheetXMLHandler(
                    reader.getStylesTable(),
                    new ReadOnlySharedStringsTable(archive, false),
                    new RowCollector(outline, formats, visitor),
                    formats,
                    false)));
  }

  private SheetOutline outline(String sheet) {
    SheetOutline outline = new SheetOutline();
    open((reader, archive) -> parse(reader, sheet, outline));
    return outline;
  }

  private XlsxFile compute(String sheet) {
    try {
      return new XlsxFile(
          name,
          Optional.empty(),
          UnsavedFormulas.computed(
              onDisk.isPresent() ? Files.readAllBytes(onDisk.get().toPath()) : held, sheet));
    } catch (InputException e) {
      throw new InputException(name + ": " + e.getMessage(), e);
    } catch (IOException | POIXMLException e) {
      throw unreadable(e);
    }
  }

  private void open(Reading reading) {
    OPCPackage archive = null;
    try {
      archive =
          onDisk.isPresent()
              ? OPCPackage.open(onDisk.get(), PackageAccess.READ)
              : OPCPackage.open(new ByteArrayInputStream(held));
      reading.with(new XSSFReader(archive), archive);
    } catch (RowCollector.Enough expected) {
      // The visitor has seen all that it wants.
    } catch (IOException
        | SAXException
        | OpenXML4JException
        | ParserConfigurationException
        | OpenXML4JRuntimeException
        | POIXMLException
        | IllegalArgumentException e) {
      throw unreadable(e);
    } finally {
      if (archive != null) {
        archive.revert();
      }
    }
  }

  private static void parse(XSSFReader reader, String sheet, ContentHandler handler)
      throws IOException, SAXException, OpenXML4JException, ParserConfigurationException {
    XSSFReader.SheetIterator iterator = reader.getSheetIterator();
    while (iterator.hasNext()) {
      try (InputStream xml = iterator.next()) {
        if (iterator.getSheetName().equals(sheet)) {
          parse(xml, handler);
        }
      }
    }
  }

  private static void parse(InputStream xml, ContentHandler handler)
      throws IOException, SAXException, ParserConfigurationException {
    try (xml) {
      XMLReader parser = XMLHelper.newXMLReader();
      parser.setContentHandler(handler);
      parser.parse(new InputSource(xml));
    }
  }

  private InputException unreadable(Exception cause) {
    return new InputException(
        name
            + ": not a readable xlsx file: "
            + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }

  static boolean isSet(Attributes attributes, String name) {
    return List.of("1", "true").contains(String.valueOf(attributes.getValue(name)));
  }

  /** Reads the workbook's own part. */
  private final class Settings extends DefaultHandler {
    @Override
    public void startElement(String uri, String element, String qualified, Attributes attributes) {
      switch (element) {
        case "workbookPr" -> from1904 |= isSet(attributes, "date1904");
        case "calcPr" -> computesOnOpening = isSet(attributes, "fullCalcOnLoad");
        case "sheet" ->
            sheets.put(
                attributes.getValue("name"),
                !requireNonNullElse(attributes.getValue("state"), "visible").equals("visible"));
        default -> {}
      }
    }
  }
}
