"""The pages. Each reads like its screen, top to bottom, and computes nothing itself."""
