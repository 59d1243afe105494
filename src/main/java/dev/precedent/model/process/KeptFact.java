package dev.precedent.model.process;

/**
 * A fact that is kept with a decision, for the rules that run after its review or on its outcome.
 *
 * @param group the group whose rule inserted it; empty if Precedent gave it
 * @param type its class
 * @param json its fields
 */
public record KeptFact(String group, String type, String json) {}
