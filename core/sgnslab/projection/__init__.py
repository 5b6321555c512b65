"""Word vectors in few dimensions: maps, clusters and ordered principal components."""

from sgnslab.projection.components import PrincipalComponents, principal_components
from sgnslab.projection.k_means import clusters
from sgnslab.projection.layout import neighbors_kept, project

__all__ = ["PrincipalComponents", "clusters", "neighbors_kept", "principal_components", "project"]
