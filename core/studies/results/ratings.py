"""Going: import these from `frames`."""

from ..frames import study_ratings as study_ratings
from ..frames import study_units as study_units
