import { useRef } from "react";
import type { FilePart, PartFields } from "../../core/parts.js";
import { useViewState } from "../../ui/view-state.js";
import type { Link } from "./content.js";
import type { FileOptions } from "./options.js";

export interface Links {
  /** The file's own link, or the one that the host last gave for it. */
  current(file: PartFields<FilePart>): Link;
  /** Absent when the host cannot give new links. */
  refresh?(file: PartFields<FilePart>): Promise<Link>;
}

const keyOf = ({ url, name, expiresAt }: PartFields<FilePart>): string => JSON.stringify([url, name, expiresAt]);

export function useLinks(onRefreshFile: FileOptions["onRefreshFile"]): Links {
  const [renewed, setRenewed] = useViewState<ReadonlyMap<string, Link>>("links", new Map());
  // Several refreshes may be under way at once, and none may undo another.
  const latest = useRef(renewed);
  return {
    current: (file) => renewed.get(keyOf(file)) ?? file,
    refresh:
      onRefreshFile &&
      (async (file) => {
        const { url, expiresAt } = await onRefreshFile({ file });
        if (!url || new Date(expiresAt ?? Number.NaN).getTime() <= Date.now()) {
          throw new Error("onRefreshFile gave no working link.");
        }
        latest.current = new Map(latest.current).set(keyOf(file), { url, expiresAt });
        setRenewed(latest.current);
        return { url, expiresAt };
      }),
  };
}
