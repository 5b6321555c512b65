"""How good some vectors are: word tests, left-out documents, and stability."""

from sgnslab.evaluation.all_scores import evaluate
from sgnslab.evaluation.stability import neighbor_stability

__all__ = ["evaluate", "neighbor_stability"]
