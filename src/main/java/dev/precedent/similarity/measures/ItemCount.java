package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Summarising;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A measure that goes by how many items two points share, which an inverted index can tell. */
public interface ItemCount extends Summarising<ItemIndex> {
  /** Those of a point, no two of them equal. */
  List<?> items(Value point);

  /** The score, unless neither has any item. */
  double of(double shared, int inQuery, int inCase);

  @Override
  default ItemIndex summarise(List<@Nullable Value> points) {
    return new ItemIndex(points, this);
  }

  @Override
  default Function<ItemIndex, IntToDoubleFunction> ceilings(Value query) {
    List<?> asked = items(query);
    int inQuery = asked.size();
    return index -> {
      int[] shared = index.shared(asked);
      return row -> {
        int inCase = index.size(row);
        return inCase < 0 || inQuery + inCase == 0 ? Double.NaN : of(shared[row], inQuery, inCase);
      };
    };
  }

  @Override
  default boolean isExact() {
    return true;
  }
}
