// The controls that HTML lacks: rows of a list, files as values, and sliders.
(() => {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) {
      return;
    }
    if (target.hasAttribute("data-print")) {
      window.print();
    } else if (target.dataset.empties) {
      fill(target.dataset.empties, "");
      target.parentElement?.querySelectorAll("input").forEach((picker) => {
        picker.value = "";
      });
    } else if (target.dataset.item) {
      editItems(target, target.dataset.item);
    } else if (target.dataset.focus) {
      const control = document.getElementsByName(target.dataset.focus)[0];
      control?.dispatchEvent(new Event("wanted", { bubbles: true }));
      control?.scrollIntoView({ block: "center" });
      control?.focus({ preventScroll: true });
    } else if (target instanceof HTMLInputElement && target.type === "file") {
      // So that choosing the same file again, once it is mended, counts as a change.
      target.value = "";
    }
  });

  /**
   * Moves a row of a list's control, or adds an empty one.
   * @param {HTMLElement} button
   * @param {string} edit up, down or add
   */
  function editItems(button, edit) {
    const rows = button.closest("fieldset")?.querySelector(".item-rows");
    const own = button.closest("li");
    if (edit === "add" && rows?.lastElementChild) {
      const row = /** @type {Element} */ (rows.lastElementChild.cloneNode(true));
      row.querySelectorAll("input").forEach((input) => {
        input.value = String(rows.children.length);
        input.checked = true;
      });
      rows.append(row);
      row.querySelectorAll("textarea").forEach((area) => {
        area.value = "";
        area.focus();
      });
    } else if (own) {
      const other = edit === "up" ? own.previousElementSibling : own.nextElementSibling;
      // The other row moves, so that the button keeps the focus.
      if (other) {
        own[edit === "up" ? "after" : "before"](other);
      }
    }
  }

  /**
   * Puts a value into a named control, and shows it if it is a picture.
   * @param {string} name
   * @param {string} value
   */
  function fill(name, value) {
    const control = document.getElementsByName(name)[0];
    if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
      control.value = value;
      const picture = control.parentElement?.querySelector("img");
      if (value) {
        picture?.setAttribute("src", value);
      } else {
        picture?.removeAttribute("src");
      }
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  document.addEventListener("change", ({ target }) => {
    const file = target instanceof HTMLInputElement && target.files?.[0];
    const name = target instanceof HTMLElement && target.dataset.fills;
    if (file && name) {
      const reader = new FileReader();
      reader.addEventListener("load", () => fill(name, String(reader.result)));
      if (target.hasAttribute("accept")) {
        reader.readAsDataURL(file);
      } else {
        reader.readAsText(file);
      }
    }
  });

  // What is chosen for a new domain needs no new preview, which would take the focus away.
  document.addEventListener(
    "change",
    (event) => {
      if (event.target instanceof Element && event.target.closest(".settled")) {
        event.stopPropagation();
      }
    },
    true,
  );

  // A slider moves the number beside it, and follows it.
  document.addEventListener(
    "input",
    ({ target }) => {
      if (target instanceof HTMLInputElement) {
        for (const twin of target.closest(".slider")?.querySelectorAll("input") ?? []) {
          if (twin !== target && twin.type !== "hidden") {
            twin.value = target.value;
          }
        }
      }
    },
    true,
  );

  // A form that only buttons post must not be sent by Enter as well.
  document.addEventListener("submit", (event) => {
    if (
      event.target instanceof Element &&
      !event.target.matches("[method], .toolbar:has(button:not([type]))")
    ) {
      event.preventDefault();
    }
  });

  window.addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("#precedents details, details.part")) {
      details.setAttribute("open", "");
    }
  });
})();
