// Notices that the kernel has died, restarted or dropped out of reach.

import { kernelOf } from "./internals.js";

const ENDED = ["dead", "restarting", "autorestarting", "terminating"];

/** `ended` says that it went before this view was drawn. */
export function watchKernel(host, ended = false) {
  const kernel = kernelOf(host.model);
  const update = () => {
    ended ||= Boolean(kernel?.isDisposed) || ENDED.includes(kernel?.status);
    host.setLive(!ended && (kernel?.connectionStatus ?? "connected") === "connected");
  };
  if (ended) update();
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  signals.forEach((signal) => signal.connect(update));
  host.on("close", () => signals.forEach((signal) => signal.disconnect(update)));
}
