# AMD's Navi 31, as it differs from RDNA 2, whose latencies it is assumed to keep. Sources are listed in docs/gpus.md.
extends: rdna2.yaml

chip:
  target: gfx1100
registers:
  size: 384 KiB             # ROCm
  granule: 24               # LLVM

# A wave of 32 fills both halves only with a VOPD pair. A wave of 64 always does.
units:
  fp32: {lanes: 64}         # TechPowerUp
  fp16: {lanes: 64}         # TechPowerUp

l1:
  size: 32 KiB              # ROCm
  least_size: 32 KiB
cluster_cache:
  size: 256 KiB             # ROCm
