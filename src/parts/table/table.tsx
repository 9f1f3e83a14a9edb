import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { PartFields, TablePart } from "../../core/parts.js";
import { safeFileName } from "../../ui/file-name.js";
import { lazyView } from "../../ui/lazy.js";
import type { MenuItem } from "../../ui/menu.js";
import { saveFile } from "../../ui/save-file.js";
import { useUi } from "../../ui/scope.js";
import type { Tab } from "../../ui/tabs.js";
import { useViewState, ViewStateScope } from "../../ui/view-state.js";
import { Code } from "../code/code.js";
import { Frame } from "../frame/frame.js";
import { csvFile } from "../grid/csv.js";
import type { Dataset } from "../grid/dataset.js";
import { Grid } from "../grid/grid.js";
import type { CsvOptions } from "../grid/options.js";
import type { PlotOptions } from "../plot/options.js";
import { isPlottable } from "../plot/plottable.js";
import { tableProblem, useDataset } from "./use-dataset.js";

export interface TableProps extends CsvOptions, PlotOptions {
  /** The rows, with their columns, title and query. */
  part: PartFields<TablePart>;
}

type View = "table" | "chart" | "query";
type MakeImage = () => Promise<Blob>;

const DatasetChart = lazyView(async () => (await import("../plot/dataset-chart.js")).DatasetChart, "figure");

function FramedTable({ part, dataset, csvBom, loadPlotly }: TableProps & { dataset: Dataset }): ReactNode {
  const { t } = useUi();
  const { title, description, query, totalRows } = part;
  const name = title || t("tableName");
  const plottable = useMemo(() => isPlottable(dataset), [dataset]);
  const views: Tab<View>[] = [{ name: "table", label: t("tableViewRows") }];
  if (plottable) views.push({ name: "chart", label: t("tableViewChart") });
  if (query) views.push({ name: "query", label: t("tableViewQuery") });
  const [chosen, setView] = useViewState<View>("view", "table");
  const view = views.some((tab) => tab.name === chosen) ? chosen : "table";

  const [image, setImage] = useState<{ make?: MakeImage; failed?: boolean }>({});
  const onImage = useCallback((make: MakeImage | undefined) => setImage({ make }), []);
  const save = (content: Blob, extension: string): void => saveFile(content, safeFileName(title, name, extension));
  const downloads: MenuItem[] = [];
  if (dataset.columns.length > 0) {
    downloads.push({ label: t("tableDownloadCsv"), onSelect: () => save(csvFile(dataset, { csvBom }), "csv") });
  }
  const { make } = image;
  if (view === "chart" && make) {
    const onSelect = (): void => {
      setImage({ make });
      make().then(
        (png) => save(png, "png"),
        () => setImage((last) => ({ ...last, failed: true })),
      );
    };
    downloads.push({ label: t("tableDownloadPng"), onSelect });
  }

  return (
    <Frame kind="table" {...{ title, name, description, views, view, downloads }} onView={setView}>
      {({ expanded }) => (
        <>
          {view === "table" && <Grid dataset={dataset} label={name} expanded={expanded} />}
          {view === "chart" && <DatasetChart {...{ dataset, expanded, loadPlotly, onImage }} label={name} />}
          {view === "query" && (
            <div className="ap-table-query">
              <Code text={query ?? ""} language="sql" />
            </div>
          )}
          {view !== "query" && Number(totalRows) > dataset.rows.length && (
            <p className="ap-meta ap-table-note">
              {t("tablePartial", { shown: dataset.rows.length, count: Number(totalRows) })}
            </p>
          )}
          {view === "chart" && image.failed && (
            <p role="alert" className="ap-problem">
              {t("tableImageFailed")}
            </p>
          )}
        </>
      )}
    </Frame>
  );
}

export function TableView(props: TableProps): ReactNode {
  const { t, part } = useUi();
  const { dataset, error } = useDataset(props.part);
  if (!dataset) {
    return (
      <div {...part("table", "ap-table-refused", "failed")}>
        {props.part.title && <div className="ap-frame-title">{props.part.title}</div>}
        <p role="alert" className="ap-problem">
          {tableProblem(error, t)}
        </p>
      </div>
    );
  }
  return (
    <ViewStateScope name="table">
      <FramedTable {...props} dataset={dataset} />
    </ViewStateScope>
  );
}
