"""Word vectors in few dimensions: maps, clusters and principal and independent components."""

from sgnslab.projection.components import PrincipalComponents, principal_components
from sgnslab.projection.k_means import clusters
from sgnslab.projection.layout import neighbors_kept, project
from sgnslab.projection.rotation import IndependentComponents, independent_components

__all__ = [
    "IndependentComponents",
    "PrincipalComponents",
    "clusters",
    "independent_components",
    "neighbors_kept",
    "principal_components",
    "project",
]
