source: updates.cu
params: {operation: 5, rows: 1600, columns: 7, launches: 1}
defines: {OPERATION: operation}
buffers:
  alpha: {type: f64, count: columns, fill: 2}
  x: {type: f64, count: rows * columns, fill: 3}
  y: {type: f64, count: rows * columns, fill: 1}
launches:
  - kernel: update
    grid: ceil(rows * columns / 512)
    block: 512
    args: [{u64: rows}, {u64: columns}, alpha, x, y]
    repeat: launches
expect:
  y: {fill: "operation == 1 ? 3 : (operation % 2 ? 1 + 6 * launches : 2 ^ launches)"}
