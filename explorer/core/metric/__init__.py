"""SPML and CTML: learning a distance between features that follows a graph.

`problem.prepare` does the work that runs can share, and `training.train` yields one run's steps.
Only `estimators` imports scikit-learn, and only `kernels` imports numba.
"""
