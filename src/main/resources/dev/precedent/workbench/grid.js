// Edits a decision table in a grid. Its text stays what is checked and published.
(() => {
  /** @type {[number, number] | undefined} the row and column that last had the focus */
  let place;

  /** @param {Element} grid */
  const cellsOf = (grid) =>
    [...grid.querySelectorAll("tbody tr")].map((row) => [...row.querySelectorAll("textarea")]);

  /**
   * @param {Element} grid
   * @param {string[][]} rows
   */
  function write(grid, rows) {
    const separator = grid.querySelector("[data-separator]")?.getAttribute("data-separator") ?? ",";
    /** @param {string} cell */
    const quoted = (cell) =>
      /["\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const area = grid.parentElement?.querySelector("[data-path]");
    if (area instanceof HTMLTextAreaElement) {
      area.value = rows.map((row) => `${row.map(quoted).join(separator)}\n`).join("");
      area.dispatchEvent(new Event("replaced"));
    }
  }

  /** @param {Element} grid */
  const values = (grid) => cellsOf(grid).map((row) => row.map((cell) => cell.value));

  /**
   * @param {Element} grid
   * @param {string} edit the title of its button
   */
  function reshape(grid, edit) {
    const rows = values(grid);
    const [row, column] = place ?? [rows.length - 1, 0];
    const width = rows[0]?.length ?? 1;
    if (edit === "Add a column") {
      for (const cells of rows) {
        cells.push("");
      }
      place = [row, width];
    } else if (edit === "Remove the row") {
      rows.splice(row, 1);
      place = [Math.min(row, rows.length - 1), column];
    } else {
      rows.splice(row + 1, 0, Array(width).fill(""));
      place = [row + 1, 0];
    }
    write(grid, rows);
    htmx.trigger(grid, "regrid");
  }

  /**
   * @param {Element} file
   * @param {boolean} asText
   */
  function show(file, asText) {
    file.classList.toggle("as-text", asText);
    file
      .querySelector("[data-grid-toggle]")
      ?.replaceChildren(asText ? "Edit as a grid" : "Edit as text");
    file.dispatchEvent(new Event("toggle"));
  }

  function draw() {
    for (const grid of document.querySelectorAll(
      ".file[open]:not(.as-text) > .grid[hx-post]:not(.drawn)",
    )) {
      grid.classList.add("drawn");
      htmx.trigger(grid, "regrid");
    }
  }

  document.addEventListener("input", ({ target }) => {
    const grid = target instanceof Element && target.closest(".grid");
    if (grid) {
      write(grid, values(grid));
    }
  });
  document.addEventListener("focusin", ({ target }) => {
    const cell = target instanceof Element && target.closest(".grid") && target.closest("td");
    if (cell && cell.parentElement instanceof HTMLTableRowElement) {
      place = [cell.parentElement.sectionRowIndex, cell.cellIndex - 1];
    }
  });
  document.addEventListener("keydown", (event) => {
    const grid = event.target instanceof HTMLTextAreaElement && event.target.closest(".grid");
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (grid && step && place && !event.shiftKey) {
      event.preventDefault();
      cellsOf(grid)[place[0] + step]?.[place[1]]?.focus();
    }
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) {
      return;
    }
    const file = target.closest(".file");
    const grid = file?.querySelector(".grid");
    if (file && grid && target.dataset.gridEdit) {
      reshape(grid, target.dataset.gridEdit);
    } else if (file && grid && target.hasAttribute("data-grid-toggle")) {
      place = undefined;
      grid.classList.remove("drawn");
      grid.replaceChildren();
      show(file, !file.classList.contains("as-text"));
    }
  });
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target?.matches(".grid") && place) {
      cellsOf(detail.target)[place[0]]?.[place[1]]?.focus();
    }
    draw();
  });
  document.addEventListener(
    "toggle",
    () => {
      place = undefined;
      setTimeout(draw);
    },
    true,
  );
  document.addEventListener("DOMContentLoaded", () => setTimeout(draw));
})();
