package dev.precedent.formats.xlsx;

import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaEvaluator;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Computes the formulas that a program wrote without their results. */
final class UnsavedFormulas {
  /** To compute, the whole workbook is held in memory, at some hundred times its size. */
  private static final int MOST_BYTES = 3 << 20;

  private static final String ADVICE =
      " Open the file in a spreadsheet program, and save it again.";

  private UnsavedFormulas() {}

  /** The workbook with the results of one sheet's formulas. */
  static byte[] computed(byte[] xlsx, String sheet) throws IOException {
    if (xlsx.length > MOST_BYTES) {
      throw new InputException(
          "the formulas of sheet " + Spelling.quote(sheet) + " have no saved results." + ADVICE);
    }
    try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(xlsx))) {
      FormulaEvaluator evaluator = book.getCreationHelper().createFormulaEvaluator();
      for (Row row : book.getSheet(sheet)) {
        for (Cell cell : row) {
          if (cell.getCellType() == CellType.FORMULA) {
            compute(evaluator, cell);
          }
        }
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      book.write(out);
      return out.toByteArray();
    }
  }

  private static void compute(FormulaEvaluator evaluator, Cell cell) {
    try {
      evaluator.evaluateFormulaCell(cell);
    } catch (RuntimeException | StackOverflowError e) {
      throw new InputException(
          "the formula in cell "
              + cell.getAddress()
              + " has no saved result, and cannot be computed here."
              + ADVICE);
    }
  }
}
