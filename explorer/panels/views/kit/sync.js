// Keeps the browser's copy of the channels true to the kernel's.
//
// When a kernel connects, JupyterLab asks it for every widget's state, and applies the answer over
// any updates that came meanwhile. If cells are already running, as after "Restart and run all",
// that turns channels back for good. So stage.py stamps each channel, and stale ones are sent again.

const QUIET_MS = 400;

export function inStep(widget) {
  return {
    render({ model, el }) {
      if (model.get("ex_offline")) return widget.render({ model, el });
      let close, timer;
      const start = () => {
        if (!close && model.get("ex_about") && model.get("ex_ui")) close = widget.render({ model, el });
      };
      const newest = {};
      const stamp = (name) => model.get(`at_${name}`);
      const mend = () => {
        const stale = Object.keys(newest).filter((name) => stamp(name) < newest[name]);
        if (stale.length) model.send({ action: "resend", arguments: { names: stale } });
      };
      const note = (name, seen) => {
        newest[name] = Math.max(newest[name] ?? 0, seen);
        if (stamp(name) >= newest[name]) return;
        clearTimeout(timer);
        timer = setTimeout(mend, QUIET_MS);
      };
      for (const name of model.get("channels")) {
        note(name, stamp(name));
        model.on(`change:at_${name}`, () => (note(name, stamp(name)), start()));
      }
      model.on("msg:custom", ({ kind, stamps }) => kind === "stamps" && Object.entries(stamps).forEach((entry) => note(...entry)));
      model.send({ action: "stamps", arguments: {} });
      start();
      return () => (clearTimeout(timer), close?.());
    },
  };
}
