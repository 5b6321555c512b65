"""MapReduce on a Dask cluster: text stays in shards, and counts in blocks, on the workers.

Workers read whole files and hold 12 bytes for each seen cell. The driver holds about 20 copies of
the factors. `counts.matrix` gathers the blocks, and a lost worker's blocks are made again.
"""
