// Shows that a request is under way or has failed, sends none twice, and guards unsaved edits.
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

  // The second click of a double click would repeat an act that the first has done.
  document.addEventListener(
    "click",
    (event) => {
      if (
        event.detail > 1 &&
        event.target instanceof Element &&
        event.target.closest("button[hx-post]")
      ) {
        event.stopPropagation();
      }
    },
    true,
  );

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    for (const input of document.querySelectorAll("input")) {
      if (input.validity.badInput && detail.formData.has(input.name)) {
        detail.formData.set(input.name, "incomplete");
      }
    }
  });

  localTimes(document);
})();
