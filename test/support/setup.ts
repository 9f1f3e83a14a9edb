import "agentpane/styles.css";
