from . import datasets as datasets
from .core.paths.commute import commute_times as commute_times
from .core.paths.commute import hitting_times as hitting_times
from .network import Network as Network
