# Each pass sums the sums of the one before. The slides do not give the last step's grid; 64 is the SDK's.
source: reduction.cu
params:
  step: 1
  n: 65536
  share: "step == 7 ? max(n / 64, 256) : (step < 4 ? 128 : 256)"
defines: {STEP: step}
buffers:
  a: {type: i32, count: n, fill: 3}
  b: {type: i32, count: n}
  sum: {type: i32, count: 1}
launches:
  - repeat: ceil(log2(n) / log2(share)) - 1
    index: pass
    launches:
      - kernel: reduce
        grid: ceil(n / share ^ (pass + 1))
        block: 128
        args: [a, b, {u32: ceil(n / share ^ pass)}, {u32: 1}]
      - swap: [a, b]
  - kernel: reduce
    grid: 1
    block: 128
    args: [a, sum, {u32: ceil(n / share ^ (ceil(log2(n) / log2(share)) - 1))}, {u32: 1}]
expect:
  sum: {fill: 3 * n}
