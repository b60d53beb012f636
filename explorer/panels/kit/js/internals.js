// All that the views use of anywidget's and JupyterLab's private parts. See also internals.py.
// Another host may have none of them. tests/browser/test_internals.py names any that has gone.

/** @typedef {{get(name: string): any, widget_manager?: any}} Model */

/** @param {Model} model */
export const kernelOf = (model) => model.widget_manager?.kernel;

/**
 * JupyterLab's record of the open notebook.
 * @param {Model} model
 */
export const notebookOf = (model) => model.widget_manager?.context;

/** @param {Model} model */
export const isClosed = (model) =>
  model.widget_manager?.has_model?.(model.get("comm_id")) === false;

/**
 * anywidget drops every message, for good, to a widget whose code took over two seconds to load,
 * as it can when a slow computer runs a whole lesson. So the kernel's messages are handed straight
 * to the ipywidgets class that anywidget's model extends.
 * @param {Model} model
 */
export async function listenPastAnywidget(model) {
  const whole = await model.widget_manager?.get_model?.(model.get("comm_id"));
  const handle = whole && Object.getPrototypeOf(Object.getPrototypeOf(whole))._handle_comm_msg;
  if (handle) whole.comm?.on_msg(handle.bind(whole));
}
