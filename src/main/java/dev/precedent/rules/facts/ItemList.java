package dev.precedent.rules.facts;

import dev.precedent.model.Item;
import dev.precedent.similarity.text.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/**
 * A set or a list of the solution, as a rule sees it. It finds an item in any wording and whatever
 * its fields, and a * in what is looked for stands for any text.
 */
public final class ItemList extends ArrayList<String> {
  private static final long serialVersionUID = 1;

  /** Whether its items are from a closed list, in which all are different. */
  private final boolean closed;

  /** An empty one, of any texts. */
  public ItemList() {
    this(List.of(), false);
  }

  public ItemList(Collection<String> items, boolean closed) {
    super(items);
    this.closed = closed;
  }

  /** Whether an item is the one that is looked for. */
  public boolean matches(String item, String wanted) {
    if (item.equals(wanted)) {
      return true;
    }
    Wording own = Wording.of(item);
    return wanted.contains("*")
        ? FilenameUtils.wildcardMatch(own.item.name(), wanted, IOCase.INSENSITIVE)
        : closed
            ? own.item.name().equals(Item.parse(wanted).name())
            : own.key.equals(Wording.of(wanted).key);
  }

  @Override
  public boolean contains(@Nullable Object wanted) {
    return indexOf(wanted) >= 0;
  }

  @Override
  public int indexOf(@Nullable Object wanted) {
    for (int at = 0; at < size() && wanted != null; at++) {
      if (matches(String.valueOf(get(at)), wanted.toString())) {
        return at;
      }
    }
    return -1;
  }

  @Override
  public int lastIndexOf(@Nullable Object wanted) {
    for (int at = size() - 1; at >= 0 && wanted != null; at--) {
      if (matches(String.valueOf(get(at)), wanted.toString())) {
        return at;
      }
    }
    return -1;
  }

  /** Removes it each time that it occurs. */
  @Override
  public boolean remove(@Nullable Object wanted) {
    return wanted != null && removeIf(item -> matches(item, wanted.toString()));
  }

  @Override
  public boolean removeAll(Collection<?> wanted) {
    return removeIf(item -> wanted.stream().anyMatch(each -> matches(item, String.valueOf(each))));
  }
}
