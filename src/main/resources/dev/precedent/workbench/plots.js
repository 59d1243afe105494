// Draws each canvas that holds a Plot, as Plot.java writes it.
(() => {
  const LINES = ["accent", "second", "third", "good", "fourth", "warn"];

  /** @param {string} name that of one of the page's colours */
  const themed = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

  /** @param {HTMLCanvasElement} canvas */
  function draw(canvas) {
    /** @type {Plot} */
    const plot = JSON.parse(canvas.dataset.plot ?? "");
    const format = plot.percent
      ? { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 1 }
      : { maximumSignificantDigits: 3 };
    /** @param {string} text */
    const axis = (text) => ({
      title: { display: true, text },
      ticks: { format, maxTicksLimit: 6 },
      grid: { color: themed("track") },
    });
    const datasets = plot.lines.map((line, index) => {
      const colour = themed(
        line.look === "REFERENCE" ? "edge" : (LINES[index % LINES.length] ?? ""),
      );
      return {
        label: line.name,
        data: line.points,
        showLine: true,
        clip: false,
        borderColor: colour,
        backgroundColor: colour,
        borderWidth: line.look === "REFERENCE" ? 1 : 2,
        borderDash: line.look === "REFERENCE" ? [4, 4] : [],
        pointRadius: line.look !== "DOTTED" ? 0 : line.points.length === 1 ? 6 : 3,
        pointHitRadius: 8,
      };
    });
    new Chart(canvas, {
      type: "scatter",
      data: { datasets },
      options: {
        animation: false,
        maintainAspectRatio: false,
        locale: "en",
        layout: { padding: 6 },
        scales: {
          x: {
            ...axis(plot.x),
            ...(plot.percent
              ? { min: 0, max: 1 }
              : { bounds: "data", ticks: { format, count: 5 } }),
          },
          y: { ...axis(plot.y), min: plot.floor, max: 1 },
        },
        plugins: {
          legend: {
            display: datasets.length > 1,
            position: "bottom",
            labels: { boxWidth: 14, boxHeight: 2 },
          },
        },
      },
    });
  }

  function drawNew() {
    Chart.defaults.color = themed("soft");
    for (const canvas of document.querySelectorAll("canvas")) {
      if (!Chart.getChart(canvas)) {
        draw(canvas);
      }
    }
  }

  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", () => {
    for (const canvas of document.querySelectorAll("canvas")) {
      Chart.getChart(canvas)?.destroy();
    }
    drawNew();
  });
  document.addEventListener("htmx:afterSettle", drawNew);
  drawNew();
})();
