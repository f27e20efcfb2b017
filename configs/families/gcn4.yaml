# AMD's Polaris, as it differs from Fiji. Sources are listed in docs/gpus.md.
extends: gcn3.yaml

l2:
  slices_per_channel: 1     # assumed
# GDDR5. Its other timings are assumed to be HBM2's.
dram:
  channel_bits: 32          # assumed
  latency_ns: 200           # assumed
