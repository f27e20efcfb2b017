# AMD's Vega 20, from which CDNA 1 grew, as it differs from that. Sources are listed in docs/gpus.md.
extends: cdna1.yaml

chip:
  target: gfx906
dispatch:
  host_overhead_us: 15.6    # clpeak
l2:
  slices_per_channel: 0.25  # assumed: 16 slices
