package dev.precedent.statistics.forest;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A forest as text. The first line is JSON: each feature's name, with a category's values. Each
 * other line is a tree, left side first. A leaf is its count of cases; a fork is a feature's place,
 * then {@code <} if an unknown value goes left or else {@code >}, then the cut.
 */
public final class ForestText {
  private record Named(String name, List<String> values) {}

  private ForestText() {}

  public static String write(Forest forest) {
    StringBuilder text =
        new StringBuilder(
            Json.write(
                forest.features().stream()
                    .map(each -> new Named(each.name(), List.copyOf(each.codes().keySet())))
                    .toList()));
    for (Tree tree : forest.trees) {
      for (int node = 0; node < tree.size(); node++) {
        text.append(node == 0 ? '\n' : ' ');
        if (tree.feature(node) == Tree.LEAF) {
          text.append(tree.count(node));
        } else {
          text.append(tree.feature(node)).append(tree.unknownGoesLeft(node) ? '<' : '>');
          text.append(NumberOutput.toString(tree.cut(node), true));
        }
      }
    }
    return text.append('\n').toString();
  }

  /**
   * Reads what {@link #write} wrote.
   *
   * @throws InputException if the text is damaged
   */
  public static Forest read(String text, Vocabulary vocabulary) {
    List<String> lines = text.lines().toList();
    try {
      List<Feature> features =
          Stream.of(Json.read(lines.get(0), Named[].class))
              .map(each -> Feature.of(vocabulary.require(each.name), each.values))
              .toList();
      List<Tree> trees = new ArrayList<>();
      for (String line : lines.subList(1, lines.size())) {
        Tree tree = new Tree();
        read(Arrays.asList(line.split(" ", -1)).iterator(), tree, features.size(), 0);
        trees.add(tree);
      }
      Objects.checkIndex(0, Math.min(trees.size(), features.size()));
      return new Forest(features, trees);
    } catch (IndexOutOfBoundsException | NumberFormatException | NoSuchElementException e) {
      throw new InputException("the forest is damaged.", e);
    }
  }

  private static void read(Iterator<String> words, Tree tree, int features, int depth) {
    Objects.checkIndex(depth, Tree.MAX_DEPTH + 1);
    String word = words.next();
    int sign = Math.max(word.indexOf('<'), word.indexOf('>'));
    if (sign < 0) {
      tree.add(Tree.LEAF, 0, false, Math.max(1, Integer.parseInt(word)));
      return;
    }
    int feature = Objects.checkIndex(Integer.parseInt(word, 0, sign, 10), features);
    int node =
        tree.add(
            feature,
            NumberInput.parseDouble(word.substring(sign + 1), true),
            word.charAt(sign) == '<',
            0);
    read(words, tree, features, depth + 1);
    tree.turnRight(node);
    read(words, tree, features, depth + 1);
    tree.close(node);
  }
}
