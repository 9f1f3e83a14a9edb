export interface PlotOptions {
  /** Supplies the host's own Plotly bundle, such as `() => import("plotly.js-basic-dist-min")`. Default: ours. */
  loadPlotly?: (figure: { traceTypes: readonly string[] }) => Promise<unknown>;
}
