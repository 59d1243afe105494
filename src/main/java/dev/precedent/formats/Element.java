package dev.precedent.formats;

import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of an XML file. A file with a DTD is refused, so no entity is ever resolved. */
public record Element(
    String tag,
    Map<String, String> attributes,
    List<Element> children,
    StringBuilder text,
    int line) {
  static Element parse(String name, InputStream xml) {
    try {
      return read(name, factory().createXMLStreamReader(xml));
    } catch (XMLStreamException e) {
      throw new InputException(
          name
              + " is not well-formed XML"
              + (e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNumber())
              + ": "
              + cause(e),
          e);
    }
  }

  /**
   * Reads a file of a domain's knowledge.
   *
   * @throws RuleException with the line at which it is not XML
   */
  public static Element parse(String path, String xml) {
    try {
      return read(path, factory().createXMLStreamReader(new StringReader(xml)));
    } catch (XMLStreamException e) {
      throw new RuleException(
          Fault.in(
              path,
              xml,
              e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber()),
              cause(e)));
    } catch (InputException e) {
      throw new RuleException(Fault.of(path, String.valueOf(e.getMessage())));
    }
  }

  private static String cause(XMLStreamException e) {
    return String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    return factory;
  }

  private static Element read(String name, XMLStreamReader reader) throws XMLStreamException {
    Deque<Element> open =
        new ArrayDeque<>(
            List.of(new Element("", Map.of(), new ArrayList<>(), new StringBuilder(), 1)));
    int line = 1;
    while (reader.hasNext()) {
      switch (reader.next()) {
        case XMLStreamConstants.DTD ->
            throw new InputException(
                name + " has a DOCTYPE, which could declare external entities, and is not read.");
        case XMLStreamConstants.START_ELEMENT -> begin(reader, open, name, line);
        case XMLStreamConstants.END_ELEMENT -> open.pop();
        case XMLStreamConstants.CHARACTERS -> {
          if (!reader.isWhiteSpace()) {
            open.element().text.append(reader.getText());
          }
        }
        default -> {}
      }
      // The parser tells where an event ends, which is where the next one begins.
      line = reader.getLocation().getLineNumber();
    }
    return open.element().children.get(0);
  }

  private static void begin(XMLStreamReader reader, Deque<Element> open, String name, int line) {
    if (open.size() > Limits.NESTING) {
      throw new InputException(name + " is nested more than " + Limits.NESTING + " deep.");
    }
    Map<String, String> attributes = new HashMap<>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      attributes.put(reader.getAttributeLocalName(i), Spelling.clean(reader.getAttributeValue(i)));
    }
    Element element =
        new Element(
            reader.getLocalName(),
            Map.copyOf(attributes),
            new ArrayList<>(0),
            new StringBuilder(0),
            line);
    open.element().children.add(element);
    open.push(element);
  }

  /** An attribute; empty if it is absent. */
  public String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  public boolean is(String attribute) {
    return get(attribute).equalsIgnoreCase("true");
  }

  /** An attribute that must be a finite number. */
  public double number(String attribute) {
    double number = Numbers.read(get(attribute)).point();
    if (Double.isNaN(number)) {
      throw new InputException(
          "%s of %s %s is %s, not a finite number."
              .formatted(
                  attribute, tag, Spelling.quote(get("name")), Spelling.quote(get(attribute))));
    }
    return number;
  }

  public List<Element> all(String childTag) {
    return children.stream().filter(child -> child.tag.equals(childTag)).toList();
  }

  /** This element and all within it, in the file's order. */
  public Stream<Element> tree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Element::tree));
  }

  /** The first child with this tag. */
  public Optional<Element> first(String childTag) {
    return children.stream().filter(child -> child.tag.equals(childTag)).findFirst();
  }

  /** Its own text, without padding. */
  public String content() {
    return text.toString().strip();
  }

  /** The child with this tag and name. */
  public Optional<Element> find(String childTag, String name) {
    return all(childTag).stream().filter(child -> child.get("name").equals(name)).findFirst();
  }
}
