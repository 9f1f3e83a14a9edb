import { useEffect, useState } from "react";

/** The time, renewed each second while `ticking`. Absent on a server and in the first render, so hydration agrees. */
export function useNow(ticking: boolean): number | undefined {
  const [now, setNow] = useState<number>();
  useEffect(() => {
    if (!ticking) return;
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return now;
}
