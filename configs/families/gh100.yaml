# NVIDIA's GH100 chip, as it differs from the GA100. Sources are listed in docs/gpus.md.
extends: ga100.yaml

chip:
  target: sm_90
units:
  fp32: {lanes: 32}         # TechPowerUp: 128 an SM
  fp64: {lanes: 16}         # TechPowerUp: half the FP32 rate
  int_multiply: {pipe: fma_heavy}   # assumed: as on the GA102
shared:
  size: 228 KiB             # MT4G
  max_per_block: 227 KiB
l1:
  size: 256 KiB             # assumed
