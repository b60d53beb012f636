from .graphs import bottle as bottle
from .graphs import even_odd as even_odd
from .graphs import karate as karate
from .graphs import les_miserables as les_miserables
from .graphs import planted_partition as planted_partition
from .graphs import two_triangles as two_triangles
from .graphs import worked_example as worked_example
