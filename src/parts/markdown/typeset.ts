import temml from "temml";

/** Fills an element with MathML, or leaves it empty if the TeX cannot be read. */
export function typeset(tex: string, holder: HTMLElement, displayMode: boolean): void {
  try {
    temml.render(tex, holder, { displayMode, throwOnError: true, maxSize: [20, 200] });
  } catch {
    holder.replaceChildren();
  }
}
