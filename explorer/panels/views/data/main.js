// DataPanel: the files, what was read from them, their columns, and the way on to another panel.

import { columns } from "./columns.js";
import { files, question } from "./files.js";
import { map } from "./map.js";
import { onward } from "./onward.js";
import { report } from "./report.js";

export default function mount(host) {
  const parts = { files, graph: map, report, columns, panel: onward };
  host.root.append(question(host));
  for (const [name, part] of Object.entries(parts)) {
    if (host.shows(name)) host.root.append(part(host));
  }
}
