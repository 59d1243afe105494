package dev.precedent.similarity;

import java.util.Set;

/**
 * Attributes that are scored together, and then count as one.
 *
 * @param name the group's name
 * @param weight its weight beside the other groups and the attributes in none
 * @param aggregation how its members' scores combine
 * @param members their names
 */
public record Group(String name, double weight, Aggregation aggregation, Set<String> members) {}
