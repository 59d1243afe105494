// The keys of lists and reviews. None acts for good by itself: a button only takes the focus.
(() => {
  /** @param {number} step */
  function move(step) {
    const rows = [...document.querySelectorAll("a")].filter((link) =>
      link.hasAttribute("data-row"),
    );
    const at = rows.findIndex((row) => row.closest("tr")?.contains(document.activeElement));
    rows[Math.max(0, Math.min(rows.length - 1, at + step))]?.focus();
  }

  /** @param {HTMLElement} element */
  function reach(element) {
    if (element instanceof HTMLAnchorElement) {
      element.click();
    } else if (element.matches("summary") && element.parentElement instanceof HTMLDetailsElement) {
      element.parentElement.open = true;
      const first = element.parentElement.querySelector(
        "select, textarea, input:not([type=hidden], [type=radio]), input:checked",
      );
      reach(first instanceof HTMLElement ? first : document.body);
    } else {
      element.focus();
      if (element instanceof HTMLInputElement) {
        element.select();
      }
    }
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || event.altKey || event.defaultPrevented) {
      return;
    }
    const typing = target.matches(
      "select, textarea, input:not([type=radio], [type=checkbox], [type=range])",
    );
    if (event.ctrlKey || event.metaKey) {
      const save =
        key === "Enter" && target.closest("details.screen form")?.querySelector("button[hx-post]");
      if (save instanceof HTMLElement) {
        event.preventDefault();
        save.click();
      }
    } else if (key === "Escape") {
      target.closest("details.screen")?.querySelector("summary")?.focus();
    } else if (!typing && (key === "j" || key === "k")) {
      move(key === "j" ? 1 : -1);
    } else if (!typing) {
      const element = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (element instanceof HTMLElement) {
        event.preventDefault();
        reach(element);
      }
    }
  });
})();
