"""The paper's tensor form of SGNS: θ_wdc = Σ_f W_wf D_df C_cf, with a vector for each document."""
