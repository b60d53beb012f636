// Turns the sources that modules.py gathered into real modules, each with an address of its own.

async function link(sources, widgetName, viewName) {
  const addresses = {};
  for (const [name, text] of Object.entries(sources)) {
    const linked = text.replace(/(?<=from ")explorer:([^"]+)/g, (_, other) => addresses[other]);
    const blob = new Blob([`${linked}\n//# sourceURL=explorer/${name}`], { type: "text/javascript" });
    addresses[name] = URL.createObjectURL(blob);
  }
  const [{ widget }, view] = await Promise.all([import(addresses[widgetName]), import(addresses[viewName])]);
  Object.values(addresses).forEach(URL.revokeObjectURL);
  return widget(view.default);
}
