from . import datasets as datasets
from .network import Network as Network
