package dev.precedent.cycle.bpmn;

import java.util.Optional;

/** A sequence flow between two steps, by their ids. A default one is taken if no other is. */
public record Flow(
    String id, String from, String to, int line, Optional<Code> condition, boolean isDefault) {}
