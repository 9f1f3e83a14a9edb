import { type ReactNode, useMemo } from "react";
import type { ChartPart, PartFields } from "../../core/parts.js";
import { Boundary } from "../../ui/boundary.js";
import { safeFileName } from "../../ui/file-name.js";
import { saveFile } from "../../ui/save-file.js";
import { useUi } from "../../ui/scope.js";
import { useViewState, ViewStateScope } from "../../ui/view-state.js";
import { Frame } from "../frame/frame.js";
import { csvFile } from "../grid/csv.js";
import { type Dataset, toDataset } from "../grid/dataset.js";
import { Grid } from "../grid/grid.js";
import type { CsvOptions } from "../grid/options.js";
import { type Figure, objectAt, titleText } from "../plot/figure.js";
import { plainText } from "../plot/markup.js";
import { PlotNotice } from "../plot/notice.js";
import type { PlotOptions } from "../plot/options.js";
import { Plot } from "../plot/plot.js";
import { useSameJson } from "../plot/same-json.js";
import { useImageDownload } from "../plot/use-image-download.js";
import { figureRows } from "./figure-rows.js";
import { readFigure } from "./read-figure.js";

export interface ChartProps extends CsvOptions, PlotOptions {
  /** The figure, with an optional title and description. */
  part: PartFields<ChartPart>;
}

/** Plotly neither wraps a title nor lets it be selected, so the page sets it. */
function liftTitle({ layout: { title, ...layout }, ...rest }: Figure): { figure: Figure; headings: string[] } {
  const headings = [title, objectAt(title).subtitle].map((text) => plainText(titleText(text)));
  return { figure: { ...rest, layout }, headings };
}

function ChartData({ getDataset, ...props }: { getDataset(): Dataset; label: string; expanded: boolean }): ReactNode {
  const dataset = getDataset();
  return dataset.rows.length > 0 && <Grid dataset={dataset} {...props} />;
}

function ChartFrame({ part, loadPlotly, csvBom }: ChartProps): ReactNode {
  const { t } = useUi();
  const given = useSameJson(part.figure);
  const { figure, headings, problem, getDataset } = useMemo(() => {
    const read = readFigure(given, t);
    let dataset: Dataset | undefined;
    // Most charts are only looked at, so the table waits until it is asked for.
    const getDataset = (): Dataset => {
      dataset ??= toDataset(figureRows(read.figure, t));
      return dataset;
    };
    return { ...liftTitle(read.figure), problem: read.problem, getDataset };
  }, [given, t]);
  const [title, ...lines] = [...new Set([part.title, ...headings, part.description])].filter(Boolean);
  const titled = Boolean(part.title || headings[0]);
  const name = (titled && title) || t("chart");
  const [view, setView] = useViewState<"chart" | "data">("view", "chart");
  const image = useImageDownload(name);
  const saveCsv = (): void => saveFile(csvFile(getDataset(), { csvBom }), safeFileName(name, "chart", "csv"));
  const hasData = figure.data.length > 0;
  // More points leave the reader's zoom standing, and another chart does not.
  const subject = JSON.stringify([name, figure.data.map((trace) => [trace.type, trace.name])]);

  return (
    <Frame
      kind="chart"
      title={titled ? title : undefined}
      name={name}
      description={(titled ? lines : [title, ...lines]).filter(Boolean).join(" · ")}
      views={
        hasData
          ? [
              { name: "chart", label: t("chart") },
              { name: "data", label: t("chartData") },
            ]
          : []
      }
      view={view}
      onView={setView}
      downloads={[...image.items, ...(hasData ? [{ label: t("chartDownloadCsv"), onSelect: saveCsv }] : [])]}
    >
      {({ expanded }) => {
        const data = <ChartData getDataset={getDataset} label={name} expanded={expanded} />;
        if (view === "data" && hasData) return data;
        if (problem) {
          return (
            <>
              <PlotNotice>{problem}</PlotNotice>
              {data}
            </>
          );
        }
        return (
          <>
            <Plot
              {...{ figure, subject, expanded, loadPlotly }}
              label={name}
              title={titled ? title : undefined}
              onImage={image.onImage}
              fallback={data}
            />
            {image.failed && <PlotNotice>{t("chartImageFailed")}</PlotNotice>}
          </>
        );
      }}
    </Frame>
  );
}

export function ChartView(props: ChartProps): ReactNode {
  const { t } = useUi();
  return (
    <Boundary resetKey={props.part} fallback={<PlotNotice>{t("drawFailed")}</PlotNotice>}>
      <ViewStateScope name="chart">
        <ChartFrame {...props} />
      </ViewStateScope>
    </Boundary>
  );
}
