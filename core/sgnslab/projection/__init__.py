"""Word vectors in few dimensions: maps, clusters and ordered principal components."""

from sgnslab.projection.clusters import clusters
from sgnslab.projection.components import PrincipalComponents, principal_components
from sgnslab.projection.layout import project

__all__ = ["PrincipalComponents", "clusters", "principal_components", "project"]
