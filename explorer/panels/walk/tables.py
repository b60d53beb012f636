"""WalkPanel's tables."""

import numpy as np
import pandas as pd

from ...io.write.tables import node_table
from ..kit.settings import Values
from .compute import EXACT, Scene


def tables(scene: Scene, values: Values) -> dict[str, pd.DataFrame]:
    columns = {name: scene.values(name, values["alpha_share"]) for name in EXACT}
    steps, mean = (scene.film.lengths, scene.film.mean) if scene.film else np.empty((2, 0))
    numbers = pd.RangeIndex(1, len(steps) + 1, name="trip")
    return {
        "measures": node_table(scene.net, **columns),
        "trips": pd.DataFrame({"steps": steps, "running_mean": mean}, numbers),
    }
