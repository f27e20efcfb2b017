// OpenCL C that runs on every preset, from the G80 on: no doubles, atomics or shuffles.

// C = A * B through tiles in local memory. n is a multiple of the tile.
kernel void sgemm(global const float* a, global const float* b, global float* c, int n) {
  local float a_tile[16][16], b_tile[16][16];
  const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

// Each work-group sorts its own keys with a bitonic network.
kernel void sort(global uint* keys, local uint* own) {
  const uint self = get_local_id(0);
  own[self] = keys[get_global_id(0)];
  for (uint size = 2; size <= get_local_size(0); size *= 2) {
    for (uint gap = size / 2; gap > 0; gap /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      const uint mine = own[self], other = own[self ^ gap];
      barrier(CLK_LOCAL_MEM_FENCE);
      own[self] = ((self & gap) == 0) == ((self & size) == 0) ? min(mine, other) : max(mine, other);
    }
  }
  keys[get_global_id(0)] = own[self];
}

float4 normal_below(float4 x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

// The Black-Scholes price of call options, four at a time.
kernel void price(global const float4* spot, global const float4* years, global float4* call, float strike, float rate,
                  float volatility) {
  const size_t i = get_global_id(0);
  const float4 spread = volatility * sqrt(years[i]);
  const float4 d = (log(spot[i] / strike) + rate * years[i]) / spread + spread / 2;
  call[i] = spot[i] * normal_below(d) - strike * exp(-rate * years[i]) * normal_below(d - spread);
}

// Sharpens an image of four bytes a pixel.
kernel void sharpen(global const uchar4* in, global uchar4* out, constant int* weights) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(get_global_size(0), get_global_size(1));
  int4 sum = 0;
  for (int tap = 0; tap < 9; ++tap) {
    const int2 from = clamp(at + (int2)(tap % 3 - 1, tap / 3 - 1), (int2)0, size - 1);
    sum += weights[tap] * convert_int4(in[mad24(from.y, size.x, from.x)]);
  }
  out[at.y * size.x + at.x] = convert_uchar4_sat(sum / 4);
}
