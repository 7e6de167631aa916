from .fitting import Wilks as Wilks
from .fitting import cancor as cancor
from .fitting import redundancy as redundancy
from .fitting import scores as scores
from .generics import coef as coef
from .generics import plot as plot
from .generics import summary as summary
