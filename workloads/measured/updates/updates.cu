// Ginkgo's updates of a matrix of `rows` by `columns` doubles, chosen by OPERATION. The last two have a factor for each
// column.
enum { kCopy = 1, kScale, kAxpy, kScaleColumns, kAxpyColumns };

__global__ void update(size_t rows, size_t columns, const double* alpha, const double* x, double* y) {
  const size_t id = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  const size_t row = id / columns;
  const size_t column = id % columns;
  if (row >= rows) return;
  const size_t i = row * columns + column;
  const double factor = alpha[OPERATION >= kScaleColumns ? column : 0];
  if (OPERATION == kCopy) {
    y[i] = x[i];
  } else if (OPERATION == kScale || OPERATION == kScaleColumns) {
    y[i] = factor == 0 ? 0 : y[i] * factor;
  } else if (factor != 0) {
    y[i] += x[i] * factor;
  }
}
