package dev.precedent.authoring;

import java.io.StringWriter;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a test report as the XML that CI servers read. */
public final class JunitXml {
  /** What XML 1.0 cannot hold, even escaped. */
  private static final Pattern BARRED =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF\\p{Cs}]");

  private JunitXml() {}

  /** The suite is named like the domain, and each test's class like its file. */
  public static String of(String suite, TestReport report) {
    StringWriter text = new StringWriter();
    long errors = report.scenarios().stream().filter(result -> !result.error().isEmpty()).count();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(
          xml,
          "testsuite",
          "name",
          suite,
          "tests",
          report.scenarios().size(),
          "failures",
          report.failed() - errors,
          "errors",
          errors,
          "time",
          seconds(report.scenarios().stream().mapToDouble(TestReport.Result::seconds).sum()));
      for (TestReport.Result result : report.scenarios()) {
        start(
            xml,
            "testcase",
            "name",
            result.name(),
            "classname",
            result.file(),
            "file",
            result.file(),
            "line",
            result.line(),
            "time",
            seconds(result.seconds()));
        if (!result.passed()) {
          start(
              xml,
              result.error().isEmpty() ? "failure" : "error",
              "message",
              result.failure().lines().findFirst().orElse(""));
          xml.writeCharacters(clean(result.failure()));
          xml.writeEndElement();
        }
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void start(XMLStreamWriter xml, String element, Object... attributes)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i].toString(), clean(attributes[i + 1].toString()));
    }
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }

  private static String clean(String text) {
    return BARRED.matcher(text).replaceAll(" ");
  }
}
