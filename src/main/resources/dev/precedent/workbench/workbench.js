// What every page does: it shows that a request is under way or has failed, and guards unsaved edits.
(() => {
  let edited = false;
  let underWay = 0;

  /** @param {ParentNode} root */
  function localTimes(root) {
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
    for (const time of root.querySelectorAll("time")) {
      time.title = time.dateTime;
      time.textContent = format.format(new Date(time.dateTime));
    }
  }

  /** @param {Element} target */
  function markInvalid(target) {
    const names =
      target.querySelector("[data-invalid]")?.getAttribute("data-invalid")?.split(" ") ?? [];
    for (const control of document.querySelectorAll("#findings [name]")) {
      control.ariaInvalid = names.includes(control.getAttribute("name") ?? "") ? "true" : null;
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.elt.hasAttribute("data-quiet")) {
      return;
    }
    /** @param {number} step */
    const count = (step) => {
      underWay += step;
      document.body.classList.toggle("busy", underWay > 0);
      for (const element of [detail.elt, detail.target]) {
        element.ariaBusy = step > 0 ? "true" : null;
      }
    };
    count(1);
    detail.xhr.addEventListener("loadend", () => count(-1));
  });

  document.addEventListener("htmx:sendError", ({ detail }) => {
    const alert = document.createElement("p");
    alert.className = "alert";
    alert.role = "alert";
    alert.textContent = detail.elt.closest("[hx-encoding]")
      ? "The file could not be sent. If you have saved it anew, choose it again; or else the server cannot be reached."
      : "The server cannot be reached. What you entered is still here; try again.";
    if (!detail.elt.hasAttribute("data-quiet")) {
      detail.target.replaceChildren(alert);
    }
    if (detail.target.id === "answer") {
      document.getElementById("evidence")?.replaceChildren();
    }
  });

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    edited &&= !detail.xhr.getResponseHeader("HX-Redirect");
  });

  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    localTimes(document);
    if (detail.target?.id === "answer") {
      markInvalid(detail.target);
      if (detail.xhr.status >= 400) {
        document.getElementById("evidence")?.replaceChildren();
      }
    }
  });

  document.addEventListener("input", ({ target }) => {
    edited ||= target instanceof Element && target.closest("[data-guarded]") !== null;
  });

  window.addEventListener("beforeunload", (event) => {
    if (edited) {
      event.preventDefault();
    }
  });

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
    for (const details of document.querySelectorAll("#precedents details")) {
      details.setAttribute("open", "");
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const input of document.querySelectorAll("input")) {
      if (input.validity.badInput && detail.formData.has(input.name)) {
        detail.formData.set(input.name, "incomplete");
      }
    }
  });

  // Findings are kept with this entry of the browser's history, so that Back brings them again.
  const kept = document.querySelector("[data-kept]");
  const controls = [
    ...(kept?.querySelectorAll("select, textarea, input:not([type=hidden], [type=file])") ?? []),
  ].filter(
    (each) =>
      each instanceof HTMLInputElement ||
      each instanceof HTMLSelectElement ||
      each instanceof HTMLTextAreaElement,
  );
  /** @type {Array<[string, boolean]> | undefined} */
  const before = history.state?.findings;
  controls.forEach((control, index) => {
    const [value, checked] = (before?.length === controls.length && before[index]) || [];
    if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
      control.checked = checked ?? control.checked;
    } else {
      control.value = value ?? control.value;
    }
  });
  kept?.addEventListener("input", () => {
    history.replaceState(
      {
        findings: controls.map((each) => [
          each.value,
          each instanceof HTMLInputElement && each.checked,
        ]),
      },
      "",
    );
  });

  localTimes(document);
})();
