import { useEffect, useState } from "react";
import type { CreateEngine } from "./schema/check.js";

let loading: Promise<CreateEngine | undefined> | undefined;

async function load(): Promise<CreateEngine | undefined> {
  try {
    // Throws where the page forbids eval, which spares it the download.
    new Function("");
    return (await import("./schema/ajv.js")).createAjv;
  } catch {
    return undefined;
  }
}

/** Gives ajv once it has loaded, if the page lets it run. Until then the interpreter finds the same faults. */
export function useCompiler(wanted: boolean): CreateEngine | undefined {
  const [compiler, setCompiler] = useState<CreateEngine>();
  useEffect(() => {
    if (!wanted) return;
    loading ??= load();
    void loading.then((loaded) => setCompiler(() => loaded));
  }, [wanted]);
  return wanted ? compiler : undefined;
}
