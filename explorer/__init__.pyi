from . import datasets as datasets
from .core.paths.commute import commute_times as commute_times
from .core.paths.commute import hitting_times as hitting_times
from .core.paths.katz import katz_limit as katz_limit
from .core.paths.katz import katz_scores as katz_scores
from .core.paths.measures import Measure as Measure
from .core.paths.measures import remoteness as remoteness
from .network import Network as Network
