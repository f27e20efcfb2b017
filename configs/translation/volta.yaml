# TLBs and page walks, to add to a preset: `extends: [v100, translation/volta]`. Sources are listed in docs/guide/gpus.md.
tlb:
  entries: 16               # Jia et al.: the V100's first TLB covers 32 MiB
  page_bytes: 2 MiB         # Jia et al.
  ways: 16                  # assumed
  latency: 13               # the H100's: what a chase over more than 128 pages adds
shared_tlb:
  entries: 4096             # Jia et al.: the second covers about 8 GiB
  ways: 16                  # assumed
  lookups_per_cycle: 4      # assumed
walkers:
  count: 16                 # assumed
  cache_entries: 32         # assumed
