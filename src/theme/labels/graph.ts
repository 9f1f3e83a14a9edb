export const graphLabels = {
  /** The tab that shows the drawing, and the name of an untitled graph and its files. A network, not a chart. */
  graphName: "Graph",
  graphNodes: "Nodes",
  graphEdges: "Edges",
  graphNodeCount: { one: "{count} node", other: "{count} nodes" },
  graphEdgeCount: { one: "{count} edge", other: "{count} edges" },
  /** Spoken. `{name}` is the title, and the others are the two counts above. */
  graphSummary: "{name}: {nodes}, {edges}",
  graphSearch: "Find a node",
  graphMatchCount: { one: "{count} match", other: "{count} matches" },
  /** Spoken name of the legend, whose buttons hide and show groups. */
  graphLegend: "Groups shown",
  /** In the legend, for whatever has no group. */
  graphUngrouped: "Other",
  graphZoomIn: "Zoom in",
  graphZoomOut: "Zoom out",
  graphFit: "Fit to view",
  graphDownloadNodes: "Download nodes as CSV",
  graphDownloadEdges: "Download edges as CSV",

  /** Spoken name of the panel for the chosen node or edge. */
  graphDetails: "Details",
  graphDetailsClose: "Close details",
  graphDetailsId: "Id {id}",
  /** Heads the details of an edge that has no label. */
  graphEdgeUnnamed: "Edge",
  /** Draws more of the nodes that the chosen one is joined to. */
  graphGrow: { one: "Add {count} neighbour", other: "Add {count} neighbours" },

  graphEmpty: "This graph has no nodes.",
  graphNodesPartial:
    "Showing {shown} of {count} nodes, starting from the best connected. Choose or find a node to add its neighbours.",
  graphEdgesPartial: "Showing {shown} of {count} edges. The table has them all.",
  graphNodesLeftOut: {
    one: "{count} node is left out because its id is missing or repeated.",
    other: "{count} nodes are left out because their ids are missing or repeated.",
  },
  graphEdgesLeftOut: {
    one: "{count} edge is left out because it joins a node that is missing.",
    other: "{count} edges are left out because they join nodes that are missing.",
  },

  graphColumnId: "Id",
  graphColumnLabel: "Label",
  graphColumnGroup: "Group",
  graphColumnProperties: "Properties",
  /** Heads the node where an edge starts. It is also spoken before that node in the details. */
  graphColumnSource: "From",
  /** Heads the node where an edge ends. It is also spoken before that node in the details. */
  graphColumnTarget: "To",
  graphColumnSourceId: "From id",
  graphColumnTargetId: "To id",
};
