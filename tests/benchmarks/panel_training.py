"""TrainingPanel's λ slider in a real JupyterLab, timed by the browser's own clock."""

import tempfile
from statistics import median

from tests.benchmarks.harness import header, row
from tests.browser.driver import Lab, Server, chromium

# Presses the slider's arrow keys, and times the last press to the painted frame after the first
# curve for its λ. It notes the λ of every run that is drawn from that press on.
MOVE = """async ([keys, lam]) => {
    const handle = document.querySelector(".ex-set-lam .noUi-handle");
    const root = document.querySelector(".ex-pictures");
    for (const [at, key] of keys.entries()) {
        if (at) await new Promise((resolve) => setTimeout(resolve, 4));
        window.pressed = performance.now();
        handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
    window.watcher?.disconnect();
    window.drawn = [];
    await new Promise((resolve) => {
        window.watcher = new MutationObserver(() => {
            if (drawn.at(-1) !== root.dataset.lam) drawn.push(root.dataset.lam);
            if (Math.abs(root.dataset.lam / lam - 1) < 1e-6 && root.dataset.frames > 2) resolve();
        });
        watcher.observe(root, { attributes: true });
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - pressed;
}"""


def lam_at(notch):
    return 10 ** (notch / 4 - 6)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        Server(folder) as server,
        Lab(browser, server) as lab,
    ):
        lab.run("import explorer as ex\np = ex.TrainingPanel(); p")

        def move(keys, notch):
            milliseconds = lab.page.evaluate(MOVE, [keys, lam_at(notch)])
            lab.until("not p._work.worker.busy")
            lab.panel()
            return milliseconds

        single = [move(["ArrowRight"], notch) for notch in range(5, 16)]
        # To and fro between notches 5 and 15, and then on to one that no other move has touched.
        keys = (["ArrowLeft"] * 10 + ["ArrowRight"] * 10) * 24 + ["ArrowLeft"] * 9
        lag = move(keys + ["ArrowRight"] * 11, 17)
        drawn = [float(lam) for lam in lab.page.evaluate("drawn")]
        last = [drawn[-1], lab.python("p.settings['lam']")]
        wins = all(abs(lam / lam_at(17) - 1) < 1e-6 for lam in last)

    header("what", "measured")
    typical = median(single)
    spread = f"{typical:.0f} ms ({min(single):.0f} to {max(single):.0f})"
    row("slider move to first new curve, median of 11", spread)
    row("500 quick moves: λ at the end", "the last" if wins else f"{last[0]:.3g}")
    # One run may be on the screen, one on its way and one in the kernel's hands.
    stale = len(drawn) - 1
    measured = f"{stale}, and the last one's curve came after {lag:.0f} ms"
    row("500 quick moves: older runs drawn after the last", measured)


if __name__ == "__main__":
    main()
