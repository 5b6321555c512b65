"""The paper's model on any matrix, as scikit-learn estimators."""

from sgnslab.estimators.pca import ExponentialFamilyPCA, WeightedLogisticPCA

__all__ = ["ExponentialFamilyPCA", "WeightedLogisticPCA"]
