// What the workbench's scripts use of their libraries, and of the server's data.

interface HtmxEvent extends Event {
  detail: { elt: Element; target: Element; xhr: XMLHttpRequest; formData: FormData };
}

interface DocumentEventMap {
  "htmx:configRequest": HtmxEvent;
  "htmx:beforeSend": HtmxEvent;
  "htmx:sendError": HtmxEvent;
  "htmx:beforeOnLoad": HtmxEvent;
  "htmx:afterSettle": HtmxEvent;
}

interface Plot {
  x: string;
  y: string;
  percent: boolean;
  floor: number;
  lines: {
    name: string;
    look: "PLAIN" | "DOTTED" | "REFERENCE";
    points: { x: number; y: number }[];
  }[];
}

declare const Chart: {
  new (canvas: HTMLCanvasElement, settings: object): unknown;
  getChart(canvas: HTMLCanvasElement): object | undefined;
  defaults: { color: string; font: { family: string } };
};

interface Editor {
  on(event: "change", listener: () => void): void;
  save(): void;
  refresh(): void;
  focus(): void;
  lastLine(): number;
  setCursor(place: { line: number; ch: number }): void;
  addLineWidget(line: number, node: HTMLElement): { clear(): void };
}

declare const CodeMirror: {
  defineSimpleMode(
    name: string,
    states: Record<string, { regex: RegExp; token: string; next?: string }[]>,
  ): void;
  fromTextArea(area: HTMLTextAreaElement, settings: object): Editor;
};

interface Diagram {
  load(xml: string): void;
  graph: { getGraphBounds(): { width: number; height: number } };
  navigation: { fit(how: { type: "Center"; margin: number }): void };
  bpmnElementsRegistry: {
    getModelElementsByKinds(
      kind: "sequenceFlow",
    ): { id: string; sourceRefId: string; targetRefId: string }[];
    getModelElementsByIds(id: string): { name?: string }[];
    updateStyle(ids: string[], style: object): void;
    addCssClasses(ids: string[], name: string): void;
  };
}

declare const bpmnvisu: {
  BpmnVisualization: new (settings: { container: HTMLElement }) => Diagram;
};

declare function SwaggerUIBundle(settings: object): void;
