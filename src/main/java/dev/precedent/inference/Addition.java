package dev.precedent.inference;

/**
 * Something of a file that a domain's vocabulary lacks, and can take in.
 *
 * @param attribute the attribute's name; for a new column, its header
 * @param value a new value of that attribute; empty for a new column
 */
public record Addition(String attribute, String value) {}
