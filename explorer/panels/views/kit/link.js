// Turns the sources that modules.py gathered into real modules, each with an address of its own.

async function link(sources, ...names) {
  const addresses = {};
  for (const [name, text] of Object.entries(sources)) {
    const linked = text.replace(/(?<=from ")explorer:([^"]+)/g, (_, other) => addresses[other]);
    const blob = new Blob([`${linked}\n//# sourceURL=explorer/${name}`], { type: "text/javascript" });
    addresses[name] = URL.createObjectURL(blob);
  }
  const [{ inStep }, { widget }, view] = await Promise.all(names.map((name) => import(addresses[name])));
  Object.values(addresses).forEach(URL.revokeObjectURL);
  return inStep(widget(view.default));
}
