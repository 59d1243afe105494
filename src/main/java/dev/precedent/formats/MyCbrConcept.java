package dev.precedent.formats;

import java.util.List;

/** A concept of a myCBR project, with the attributes that it inherits before its own. */
public record MyCbrConcept(String name, List<Element> attributes, List<Element> amalgams) {}
