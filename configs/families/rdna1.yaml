# AMD's first RDNA, as it differs from RDNA 2. It has no Infinity Cache. Sources are listed in docs/gpus.md.
extends: rdna2.yaml

chip:
  target: gfx1010
core:
  max_warps: 40             # LLVM
  max_blocks: 40            # assumed
registers:
  granule: 8                # LLVM
