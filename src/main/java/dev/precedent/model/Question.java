package dev.precedent.model;

/**
 * Something that the problem could also say.
 *
 * @param attribute the attribute to give
 * @param information how much its value is expected to tell about the solution, in bits
 * @param cost what it costs to find out
 * @param required whether a rule asks for it before there can be an answer
 */
public record Question(String attribute, double information, double cost, boolean required) {}
