"""MapReduce on a Dask cluster: text stays in shards, and counts in blocks, on the workers."""
