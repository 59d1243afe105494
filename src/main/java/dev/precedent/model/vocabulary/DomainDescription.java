package dev.precedent.model.vocabulary;

/**
 * What a program needs to know of a domain, such as to build a form.
 *
 * @param name its name in {@code domain.yaml}, or else that of its folder
 * @param vocabulary the attributes of its problems and solutions
 */
public record DomainDescription(String name, Vocabulary vocabulary) {}
