// Searches the fields of a long form, and counts what is entered in each of its parts.
(() => {
  /** @param {Element} field */
  function isEntered(field) {
    return [...field.querySelectorAll("[name]")].some((control) =>
      control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)
        ? control.checked && control.value !== ""
        : "value" in control && control.value !== "",
    );
  }

  /** @param {Element} form */
  function count(form) {
    for (const part of form.querySelectorAll(".part")) {
      const fields = [...part.querySelectorAll(".fields > *")];
      part
        .querySelector("summary small")
        ?.replaceChildren(`${fields.filter(isEntered).length} of ${fields.length} entered`);
    }
  }

  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  /** @param {Element} form */
  function filter(form) {
    const [search, entered] = form.querySelector(".finder")?.querySelectorAll("input") ?? [];
    const words = plain(search?.value ?? "")
      .split(/\s+/)
      .filter((word) => word !== "");
    const active = words.length > 0 || entered?.checked === true;
    const fields = [...form.querySelectorAll(".fields > *")];
    for (const field of fields) {
      const title = plain(
        `${field.querySelector("span, legend")?.textContent} ${field.querySelector("[name]")?.getAttribute("name")?.slice(2)}`,
      );
      field.toggleAttribute(
        "hidden",
        !words.every((word) => title.includes(word)) ||
          (entered?.checked === true && !isEntered(field)),
      );
    }
    for (const part of form.querySelectorAll(".part")) {
      const shown = part.querySelector(".fields > :not([hidden])") !== null;
      part.toggleAttribute("hidden", !shown);
      if (active && shown) {
        part.setAttribute("open", "");
      }
    }
    const found = fields.filter((field) => !field.hasAttribute("hidden")).length;
    form
      .querySelector(".finder [role=status]")
      ?.replaceChildren(active ? `${found} of ${fields.length} fields` : "");
  }

  for (const form of document.querySelectorAll(".form")) {
    const finder = form.querySelector(".finder");
    // A search is no finding, and asks for no new answer.
    finder?.addEventListener("input", (event) => {
      event.stopPropagation();
      filter(form);
    });
    finder?.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter") {
        event.preventDefault();
        const first = form.querySelector(
          ".fields > :not([hidden]) :is(input:not([type=hidden]), select, textarea)",
        );
        if (first instanceof HTMLElement) {
          first.focus();
        }
      }
    });
    form.addEventListener("input", () => count(form));
    form.addEventListener("wanted", ({ target }) => {
      for (const input of finder?.querySelectorAll("input") ?? []) {
        input.value = "";
        input.checked = false;
      }
      filter(form);
      if (target instanceof Element) {
        target.closest(".part")?.setAttribute("open", "");
      }
    });
    count(form);
  }
})();
