package dev.precedent.model;

/**
 * Something that the problem should also say.
 *
 * @param attribute the attribute to give
 */
public record Question(String attribute) {}
