package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of an XML file. A file with a DTD is refused, so no entity is ever resolved. */
public record Element(
    String tag, Map<String, String> attributes, List<Element> children, StringBuilder text) {
  static Element parse(String name, InputStream xml) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    Deque<Element> open =
        new ArrayDeque<>(
            List.of(new Element("", Map.of(), new ArrayList<>(), new StringBuilder())));
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(xml);
      while (reader.hasNext()) {
        switch (reader.next()) {
          case XMLStreamConstants.DTD ->
              throw new InputException(
                  name + " has a DOCTYPE, which could declare external entities, and is not read.");
          case XMLStreamConstants.START_ELEMENT -> begin(reader, open, name);
          case XMLStreamConstants.END_ELEMENT -> open.pop();
          case XMLStreamConstants.CHARACTERS -> {
            if (!reader.isWhiteSpace()) {
              open.element().text.append(reader.getText());
            }
          }
          default -> {}
        }
      }
    } catch (XMLStreamException e) {
      throw new InputException(
          name
              + " is not well-formed XML"
              + (e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNumber())
              + ": "
              + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""),
          e);
    }
    return open.element().children.get(0);
  }

  private static void begin(XMLStreamReader reader, Deque<Element> open, String name) {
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
            new StringBuilder(0));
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

  /** The child with this tag and name. */
  public Optional<Element> find(String childTag, String name) {
    return all(childTag).stream().filter(child -> child.get("name").equals(name)).findFirst();
  }
}
