/** What tables, charts and graphs share. */
export const frameLabels = {
  frameDownloadCsv: "Download CSV",
  frameDownloadPng: "Download PNG",
  /** When the PNG download fails. */
  frameImageFailed: "The image could not be made.",
};
