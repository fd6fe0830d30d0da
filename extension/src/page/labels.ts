// The labels of fields. `input.labels` is quadratic on a large page.

/** Finds labels through one map for each root. Make a new one for each reading of the page. */
export class Labels {
  private readonly roots = new Map<Node, Map<Element, HTMLLabelElement[]>>();

  of(el: Element): HTMLLabelElement[] {
    const root = el.getRootNode() as Document | ShadowRoot;
    let map = this.roots.get(root);
    if (!map) {
      map = new Map();
      for (const label of root.querySelectorAll("label")) {
        const control = label.control;
        if (control) map.set(control, [...(map.get(control) ?? []), label]);
      }
      this.roots.set(root, map);
    }
    return map.get(el) ?? [];
  }
}
