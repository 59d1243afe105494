package dev.precedent.knowledge;

import java.util.List;

/**
 * The {@code files} settings of {@code domain.yaml}: how this domain's tables are written.
 *
 * @param id the header of the column that names a case
 * @param unknown the texts that mean unknown, besides an empty cell
 */
public record FileSettings(String id, List<String> unknown) {
  /** What holds where {@code domain.yaml} is silent. */
  public static final FileSettings DEFAULT = new FileSettings("id", List.of("?", "NA", "N/A"));

  /** Whether a cell means unknown, in any letter case; but Na is sodium. */
  public boolean isUnknown(String cell) {
    for (String marker : unknown) {
      if (marker.equals(cell) || (marker.equalsIgnoreCase(cell) && !cell.equals("Na"))) {
        return true;
      }
    }
    return cell.isEmpty() || (cell.equals("#N/A") && isUnknown("N/A"));
  }
}
