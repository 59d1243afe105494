package dev.precedent.model;

import java.util.List;

/**
 * How a named group of attributes compares with the query's.
 *
 * @param similarity the partial similarity, from 0 to 1
 * @param weight the group's weight
 * @param attributes its members that were compared
 */
public record GroupScore(double similarity, double weight, List<String> attributes) {}
