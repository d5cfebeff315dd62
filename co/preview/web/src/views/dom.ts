// Makes and updates elements. Strings only ever become text nodes, so a name that holds HTML stays text.

type Child = Node | string;

/** Returns an element of index.html. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

export function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** Leaves the same text alone, so that a click on it, or a selection of it, is not lost. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function place(element: HTMLElement, pixels: Partial<Record<"left" | "top" | "width" | "height", number>>): void {
  for (const [name, value] of Object.entries(pixels)) element.style.setProperty(name, `${value}px`);
}

/** The second click of a double click is ignored, since another button may have taken this one's place. */
export function quietButton(text: string, onclick: () => void, properties: Partial<HTMLButtonElement> = {}): HTMLButtonElement {
  return html("button", { className: "quiet", onclick: ({ detail }) => detail <= 1 && onclick(), ...properties }, text);
}

export interface View<Item> {
  element: HTMLElement;
  update(item: Item): void;
}

/**
 * A list gives its parent a child for each item. A child is made once for its
 * item's id and then only updated, so that no reply ends a drag, a click or some typing.
 */
export class List<Item extends { id: string | number }, ItemView extends View<Item> = View<Item>> {
  views = new Map<Item["id"], ItemView>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly make: (item: Item) => ItemView,
  ) {}

  show(items: readonly Item[]): void {
    const before = this.views;
    const shown = new Map(items.map((item) => [item.id, { item, view: before.get(item.id) ?? this.make(item) }]));
    this.views = new Map([...shown].map(([id, { view }]) => [id, view]));
    for (const [id, view] of before) if (!shown.has(id)) view.element.remove();
    let next = this.parent.firstChild;
    for (const { item, view } of shown.values()) {
      if (view.element === next) next = next.nextSibling;
      else this.parent.insertBefore(view.element, next);
      view.update(item);
    }
  }
}

/** `text` may return null to copy nothing. */
export function copyOnClick(button: HTMLElement, text: () => string | null): void {
  const label = button.textContent;
  button.onclick = async () => {
    const copied = text();
    if (copied === null) return;
    try {
      await navigator.clipboard.writeText(copied);
      button.textContent = "Copied";
    } catch {
      prompt("The browser does not let the page copy this, so copy it from here:", copied);
    }
    setTimeout(() => setText(button, label), 1200);
  };
}
