import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useChatState, useChatStore } from "../react/hooks.js";
import { Button } from "../ui/button.js";
import { useUi } from "../ui/scope.js";

/** Steps through the versions of a message that was edited or regenerated. */
export function BranchPager({ id }: { id: string }): ReactNode {
  const { t } = useUi();
  const store = useChatStore();
  const versions = useChatState(({ branches, running }) => !running && Object.hasOwn(branches, id) && branches[id]);
  if (!versions) return null;
  const at = versions.indexOf(id);
  const turn = (to: string | undefined) => ({
    "aria-disabled": !to,
    onClick: () => to && store.showBranch({ id: to }),
  });
  return (
    <div className="ap-pager ap-meta">
      <Button icon={ChevronLeft} label={t("previousBranch")} {...turn(versions[at - 1])} />
      {t("branchPlace", { place: at + 1, count: versions.length })}
      <Button icon={ChevronRight} label={t("nextBranch")} {...turn(versions[at + 1])} />
    </div>
  );
}
