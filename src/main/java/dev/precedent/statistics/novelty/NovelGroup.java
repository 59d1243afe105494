package dev.precedent.statistics.novelty;

import dev.precedent.model.Values;
import java.util.List;

/**
 * Novel problems that are like each other.
 *
 * @param id that of the decision in its middle
 * @param decisions all of them, the most typical first
 * @param alike other decisions without an outcome that are nearer to one of them than to any case
 * @param saving by how many nats a component of its own shortens the message; above 0 it passes the
 *     test
 * @param nearest the categories of the known class that suits it best
 * @param unusual by attribute, the values that set it apart from that class, as its middle has them
 */
public record NovelGroup(
    String id,
    List<String> decisions,
    List<String> alike,
    double saving,
    Values nearest,
    Values unusual) {
  NovelGroup resembledBy(List<String> others) {
    return new NovelGroup(id, decisions, others, saving, nearest, unusual);
  }
}
