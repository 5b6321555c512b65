"""Word vectors in few dimensions: maps, clusters and ordered principal components."""

from sgnslab.projection.components import PrincipalComponents, principal_components
from sgnslab.projection.k_means import clusters
from sgnslab.projection.layout import project

__all__ = ["PrincipalComponents", "clusters", "principal_components", "project"]
