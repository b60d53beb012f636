// DataPanel: the files, what was read from them, their columns, and the way on to another panel.

import { columns } from "./columns.js";
import { files } from "./files.js";
import { map } from "./map.js";
import { onward } from "./onward.js";
import { question } from "./question.js";
import { report } from "./report.js";

export default function mount(host) {
  const makers = { files, graph: map, report, panel: onward, columns };
  const shown = Object.entries(makers).filter(([name]) => host.shows(name));
  const parts = Object.fromEntries(shown.map(([name, make]) => [name, make(host)]));
  host.root.append(question(host), ...Object.values(parts));

  // The preview of a file that failed belongs with its error, above the previous network.
  const earlier = [parts.graph, parts.report, parts.panel].filter(Boolean);
  let failed = false;
  host.watch(["sheet"], (sheet) => {
    if (failed === (failed = sheet.failed) || !parts.columns) return;
    parts.columns[failed ? "after" : "before"](...earlier); // moving the columns would drop the focus
  });
}
