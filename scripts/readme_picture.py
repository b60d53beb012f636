"""Photograph three real panels in JupyterLab, for the README: python -m scripts.readme_picture."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.driver import Lab, Server, chromium

CELLS = [
    "import explorer as ex\nex.RubberBandPanel(band=24)",
    'ex.PinchPanel(example="karate")',
    'ex.TrainingPanel(earlier=[{"lam": 1e-3}, {"lam": 0.1}])',
]
GAP = 16


def main() -> None:
    with (
        chromium() as browser,
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        Lab(browser, server, viewport={"width": 1020, "height": 1400}) as lab,
    ):
        lab.run(*CELLS)
        shots = []
        for index in range(len(CELLS)):
            panel = lab.panel(index)
            lab.page.wait_for_timeout(600)  # until nothing glides
            shots.append(Image.open(io.BytesIO(panel.screenshot())))
    size = sum(shot.width + GAP for shot in shots) - GAP, max(shot.height for shot in shots)
    sheet = Image.new("RGB", size, "white")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * (shot.width + GAP), 0))
    sheet.save(Path(__file__).parents[1] / "docs" / "panels.png", optimize=True)


if __name__ == "__main__":
    main()
