// What the workbench's scripts use of their libraries, and of the server's data.

interface HtmxEvent extends Event {
  detail: { elt: Element; target: Element; xhr: XMLHttpRequest; formData: FormData; path: string };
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
  getChart(canvas: HTMLCanvasElement): { destroy(): void } | undefined;
  defaults: { color: string; font: { family: string } };
};

declare const htmx: {
  ajax(method: "POST", address: string, how: { target: string; values: object }): Promise<void>;
  trigger(element: Element, event: string): void;
};

interface FactType {
  name: string;
  groups: string[];
  fields: { name: string; values: string[] }[];
  inserts: string[];
}

interface Place {
  line: number;
  ch: number;
}

interface Editor {
  on(event: "change", listener: () => void): void;
  on(
    event: "inputRead",
    listener: (editor: Editor, change: { origin: string; text: string[] }) => void,
  ): void;
  getCursor(): Place;
  getRange(from: Place, to: Place): string;
  setValue(text: string): void;
  showHint(): void;

  save(): void;
  refresh(): void;
  focus(): void;
  lastLine(): number;
  setCursor(place: Place): void;
  addLineWidget(line: number, node: HTMLElement): { clear(): void };
}

declare const CodeMirror: {
  defineSimpleMode(
    name: string,
    states: Record<string, { regex: RegExp; token: string; next?: string }[]>,
  ): void;
  registerHelper(kind: "hint", mode: string, helper: (editor: Editor) => object): void;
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
