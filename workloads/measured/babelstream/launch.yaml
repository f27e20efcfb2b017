source: stream.cu
params: {operation: 4, n: 2 ^ 18, outputs: "operation == 5 ? 256 : n"}
defines: {OPERATION: operation}
buffers:
  a: {type: f64, count: n, fill: 5}
  b: {type: f64, count: n, fill: 10}
  out: {type: f64, count: outputs}
launches:
  - {kernel: stream, grid: "operation == 5 ? 256 : n / 1024", block: 1024, args: [a, b, out, {i32: n}]}
expect:
  out: {fill: "operation == 5 ? 50 * n / 256 : (operation > 2 ? 33 - 6 * operation : 8 - 3 * operation)"}
